# shellcheck shell=bash
# What bin/crimp, bin/bench and .ci/run share. It has to run on macOS's bash 3.2.

root=$(dirname "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")")

# AES-GCM uses the processor's instructions only once its callers are compiled, which takes thousands of
# calls. Crimp makes few, large ones.
cipher_flags=(-XX:CompileCommand=quiet)
for caller in com.sun.crypto.provider.{GaloisCounterMode::implGCMCrypt,GHASH::update,CounterMode::crypt}; do
  cipher_flags+=("-XX:CompileCommand=CompileThresholdScaling,$caller,0.002")
done

fail() {
  echo "crimp: $1" >&2
  exit 1
}

is_jdk() {
  local major
  [ -x "$1/bin/javac" ] && [ -r "$1/release" ] || return 1
  major=$(sed -n 's/^JAVA_VERSION="\([0-9]*\).*/\1/p' "$1/release")
  [ "${major:-0}" -ge 25 ]
}

# Points JAVA_HOME at a JDK 25 or later, or returns 1.
find_jdk() {
  local home
  for home in "${JAVA_HOME:-}" /usr/lib/jvm/* /usr/java/* /opt/java/* \
    {,~}/Library/Java/JavaVirtualMachines/*/Contents/Home \
    {/opt/homebrew,/usr/local}/opt/openjdk*/libexec/openjdk.jdk/Contents/Home \
    ~/.sdkman/candidates/java/* ~/.jdks/*; do
    if is_jdk "$home"; then
      export JAVA_HOME=$home
      return
    fi
  done
  # Last, because it starts a JVM: the java on the PATH may be a version manager's shim.
  home=$(java -XshowSettings:properties -version 2>&1 | sed -n 's/^ *java\.home = //p') || return 1
  is_jdk "$home" && export JAVA_HOME=$home
}

# is_stale JAR MODULE...: folders count too, since deleting a source file changes only its folder.
is_stale() {
  local jar=$1 module inputs=("$root/pom.xml")
  shift
  for module; do inputs+=("$root/$module/pom.xml" "$root/$module/src/main"); done
  [ ! -f "$jar" ] || [ -n "$(find "${inputs[@]}" -newer "$jar" -print -quit)" ]
}

# build MODULE DEPENDENCY...: brings MODULE/target/crimp-MODULE.jar up to date.
build() (
  local jar=$root/$1/target/crimp-$1.jar lock=$root/target/build.lock owner
  [ -L "$lock" ] || is_stale "$jar" "$@" || return 0

  mkdir -p "$root/target" 2> /dev/null || true
  [ -w "$root/target" ] || fail "cannot build in $root; run this once as a user who may write there"
  # A symbolic link is made atomically and names its owner; macOS has no flock.
  until ln -s $$ "$lock" 2> /dev/null; do
    sleep 0.2
    if owner=$(readlink "$lock") && [ ! -d "/proc/$owner" ] && ! kill -0 "$owner" 2> /dev/null; then
      rm -f "$lock" "$jar"
    fi
  done
  trap 'rm -f "$root/target/build.lock"' EXIT
  is_stale "$jar" "$@" || return 0

  command -v mvn > /dev/null || fail "building needs Maven, and there is no mvn on the PATH; install Maven 3.8 or later"
  echo "crimp: building $1" >&2
  # Unlinked rather than overwritten, so that a process that is running keeps the jars that it has open.
  rm -rf "$jar" "$root/$1/target/lib"
  # Maven's own libraries make JDK 25 print warnings.
  export MAVEN_OPTS="--sun-misc-unsafe-memory-access=allow --enable-native-access=ALL-UNNAMED -Djansi.noreset=true ${MAVEN_OPTS:-}"
  if ! mvn -q -B -f "$root/pom.xml" -pl "$1" -am -DskipTests -DskipLint package >&2 < /dev/null; then
    rm -f "$jar"
    fail "the build failed; Maven's messages above say why"
  fi
)

# prepare MODULE DEPENDENCY...: afterwards $JAVA_HOME/bin/java can run the module's jar.
prepare() {
  find_jdk || fail "no JDK 25 or later was found; install one, or set JAVA_HOME to it"
  build "$@"
}
