# shellcheck shell=bash disable=SC2154 # environment.sh sets $scratch.
# Gets a missing part of Vulkan from the system's packages: unpacked without root where they come
# through apt, and elsewhere as a command for the user to run.

# packages MANAGER PART
packages() {
  case $1/$2 in
    apt-get/lavapipe) echo mesa-vulkan-drivers libvulkan1 ;;
    apt-get/backport) echo --target-release bookworm-backports mesa-vulkan-drivers libvulkan1 ;;
    apt-get/loader) echo libvulkan1 ;;
    apt-get/validation) echo vulkan-validationlayers ;;
    dnf/lavapipe) echo mesa-vulkan-drivers vulkan-loader ;;
    dnf/loader) echo vulkan-loader ;;
    dnf/validation) echo vulkan-validation-layers ;;
    pacman/lavapipe) echo vulkan-swrast vulkan-icd-loader ;;
    pacman/loader) echo vulkan-icd-loader ;;
    pacman/validation) echo vulkan-validation-layers ;;
    zypper/lavapipe) echo libvulkan_lvp libvulkan1 ;;
    zypper/loader) echo libvulkan1 ;;
    zypper/validation) echo vulkan-validationlayers ;;
    apk/lavapipe) echo mesa-vulkan-swrast vulkan-loader ;;
    apk/loader) echo vulkan-loader ;;
    apk/validation) echo vulkan-validation-layers ;;
  esac
}

# obtain PART FOLDER
obtain() {
  local part=$1 folder=$2 missing=$1 supply=it install
  case $part in
    backport)
      say "unpacking lavapipe, Mesa's CPU driver, from Debian's backports into $folder"
      locked "$folder.lock" unpack "$part" "$folder" && return
      (($? != 130)) || exit 130
      say "going on without it"
      return 1
      ;;
    lavapipe) missing=driver supply="lavapipe, Mesa's CPU driver," ;;
    validation) missing="validation layer" ;;
  esac
  if command -v apt-get >/dev/null && command -v dpkg-deb >/dev/null; then
    say "no Vulkan $missing found; unpacking $supply into $folder"
    locked "$folder.lock" unpack "$part" "$folder" && return
    (($? != 130)) || exit 130
  fi
  for install in "apt-get install" "dnf install" "pacman -S" "zypper install" "apk add"; do
    if command -v "${install% *}" >/dev/null; then
      say "no Vulkan $missing found; install one with: sudo $install $(packages "${install% *}" "$part")"
      return 1
    fi
  done
  say "no Vulkan $missing found; install one from your system's packages or the Vulkan SDK"
  return 1
}

# unpack PART FOLDER
# The folder appears whole or not at all.
unpack() {
  local next=$2.next deb
  [[ ! -d $2 ]] || return 0 # Another process did it while this one waited.
  [[ $1 != backport ]] || use_suites bookworm bookworm-backports || return
  # shellcheck disable=SC2046 # One word for each package.
  if ! download $(packages apt-get "$1") >"$scratch/log" 2>&1; then
    tail -n 5 "$scratch/log" >&2
    die "the download failed"
  fi
  rm -rf "$next"
  for deb in "$scratch"/archives/*.deb; do
    dpkg-deb --extract "$deb" "$next" || return
  done
  if [[ $1 == lavapipe || $1 == backport ]]; then
    # Mesa's other drivers are for cards, and its manifest may name the library's system path.
    find "$next" -name 'libvulkan_*.so' ! -name libvulkan_lvp.so -delete
    sed -i 's|"/usr/lib/.*/libvulkan_lvp|"libvulkan_lvp|' "$next"/usr/share/vulkan/icd.d/lvp_icd*.json || return
  fi
  mv "$next" "$2"
}

# use_suites SUITE...
# Has `download` take these suites of the machine's Debian mirror in place of the system's sources.
use_suites() {
  local mirror suite
  # shellcheck disable=SC2016 # Apt expands it.
  mirror=$(apt-get indextargets --no-release-info --format '$(REPO_URI)' | grep '/debian/$' | sort -u | sed -n 1p)
  [[ $mirror ]] && mkdir -p "$scratch/none" || return
  for suite; do
    echo "deb [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror $suite main"
  done >"$scratch/sources.list"
  APT_SETTINGS="Dir::Etc::sourcelist \"$scratch/sources.list\"; Dir::Etc::sourceparts \"$scratch/none\";"
}

# download PACKAGE...
# Fetches packages, and the dependencies that this machine lacks, into $scratch/archives. Apt reads
# the system's sources, keys and list of what is installed, and writes only under $scratch.
# $APT_SETTINGS may name others.
download() {
  mkdir -p "$scratch"/{lists,archives}/partial
  cat >"$scratch/apt.conf" <<CONF
Dir::State::lists "$scratch/lists";
Dir::Cache "$scratch";
Dir::Cache::archives "$scratch/archives";
Dir::Log "$scratch";
Debug::NoLocking "true";
Acquire::Languages "none";
Acquire::Retries "2";
APT::Get::Upgrade-By-Source-Package "false";
#clear APT::Update::Pre-Invoke;
#clear APT::Update::Post-Invoke;
#clear APT::Update::Post-Invoke-Success;
$APT_SETTINGS
CONF
  # An unrelated source may fail to update. Whether that matters shows in the next step.
  apt-get -c "$scratch/apt.conf" -qq update
  apt-get -c "$scratch/apt.conf" -qq install --download-only --reinstall --no-install-recommends "$@"
}
