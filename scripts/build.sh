# shellcheck shell=bash disable=SC2154 # environment.sh sets $root and $scratch.
# Builds a module when its sources have changed.

# build MODULE
# Leaves the module's jar and all that it needs in $built/lib. They are copies, so that other Maven
# runs neither change a jar under a running program nor spoil the class archives beside them.
build() {
  built=$root/target/launch/$1
  is_built "$1" || locked "$root/target/launch/build.lock" rebuild "$1" || exit
}

# Folders are compared too: a deleted file leaves no other trace.
is_built() {
  local sources # Bash 3.2 garbles braces within an array that `local` assigns.
  sources=("$root"/{.,heddle-*,"$1"}/pom.xml "$root"/{heddle-*,"$1"}/src/main "$root/scripts")
  [[ -f $built/stamp && -z $(find "${sources[@]}" -newer "$built/stamp" 2>/dev/null) ]]
}

rebuild() {
  local module=$1 output=$root/$1/target next=$built.next
  ! is_built "$module" || return 0 # Another process did it while this one waited.
  command -v mvn >/dev/null || die "building needs Maven 3.8 or newer, and mvn is not on PATH"
  say "building $module..."

  # Stamped before Maven reads anything, so that an edit during the build is seen by the next start.
  rm -rf "$next" "${output:?}/lib" "$output"/*.jar
  mkdir -p "$next/lib" && touch "$next/stamp" || return
  if ! (cd "$root" && mvn -B -q -Dmaven.test.skip -pl "$module" -am package) >"$scratch/log" 2>&1; then
    cat "$scratch/log" >&2
    die "the build failed"
  fi
  cp "$output"/*.jar "$output"/lib/*.jar "$next/lib" || return
  # Java opens every jar at each start, so the natives of other systems are left out.
  [[ $OSTYPE != linux* ]] || rm -f "$next"/lib/*-natives-{macos,windows}*.jar
  [[ $OSTYPE != darwin* ]] || rm -f "$next"/lib/*-natives-{linux,windows}*.jar
  rm -rf "$built" && mv "$next" "$built"
}
