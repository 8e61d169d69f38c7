package dev.heddle.pipeline.internal.run;

import dev.heddle.pipeline.internal.files.FileIdentity;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedSet;
import java.util.TreeSet;

/**
 * Picks the frames of sequences whose files need a check, since there may be billions. A frame can
 * meet another file only if its number shows in that file's path, or in its own folder already.
 */
final class SequenceFiles {
  private static final int MOST_DIGITS = 18;

  private SequenceFiles() {}

  static List<Path> thatMayClash(List<Destination> sequences, long frames, List<Path> others) {
    SortedSet<Long> numbers = new TreeSet<>(List.of(0L));
    // From a power of ten on, %d and %03d give the same names.
    for (int digits = 0; digits <= MOST_DIGITS; digits++) {
      numbers.add((long) Math.pow(10, digits));
    }
    List<Path> known = new ArrayList<>(others);
    known.addAll(files(sequences, numbers.headSet(frames)));
    for (Path file : known) {
      addNumbers(FileIdentity.place(file).toString(), numbers);
    }
    for (Destination sequence : sequences) {
      String[] names = folderOf(sequence).toFile().list();
      for (String name : names == null ? new String[0] : names) {
        addNumbers(name, numbers);
      }
    }
    return files(sequences, numbers.headSet(frames));
  }

  private static List<Path> files(List<Destination> sequences, SortedSet<Long> frames) {
    return sequences.stream()
        .flatMap(sequence -> frames.stream().map(frame -> sequence.file(frame).path()))
        .toList();
  }

  /** Returns the deepest folder that all frames share. */
  private static Path folderOf(Destination sequence) {
    Path second = sequence.file(1).path().toAbsolutePath();
    Path folder = sequence.file(0).path().toAbsolutePath();
    while (!second.startsWith(folder) && folder.getParent() != null) {
      folder = folder.getParent();
    }
    return folder;
  }

  /** Adds every number that some digits of a name spell, as the name's own may stand beside it. */
  private static void addNumbers(String name, SortedSet<Long> numbers) {
    for (int start = 0; start < name.length(); start++) {
      long number = 0;
      int end = Math.min(name.length(), start + MOST_DIGITS);
      for (int at = start; at < end && name.charAt(at) >= '0' && name.charAt(at) <= '9'; at++) {
        number = 10 * number + name.charAt(at) - '0';
        numbers.add(number);
      }
    }
  }
}
