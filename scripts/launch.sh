# Sourced by the launcher of the sources and by that of the packaged application. Starts Java, which $java names.

JVM_OPTIONS=(
  -XX:MaxRAMPercentage=60 -XX:MaxNewSize=256m -XX:-UsePerfData --add-opens=java.base/java.math=ALL-UNNAMED
  # With its usual limits, the collector can go on for ever in a full heap instead of saying that memory ran out.
  -XX:GCTimeLimit=90 -XX:GCHeapFreeLimit=10
  # Standard output is for the report alone.
  -XX:+DisplayVMOutputToStderr -Xlog:disable -XX:CompileCommand=quiet
  # The optimising compiler gets the multiplication first.
  "-XX:CompileCommand=CompileThresholdScaling,java.math.BigInteger::*ontgomery*,0.05"
  "-XX:CompileCommand=CompileThresholdScaling,*Kernel::*,0.05"
  "-XX:CompileCommand=CompileThresholdScaling,org.scrutineer.vector.*::*,0.05"
  # Uncompiled, the vector kernels are so slow that waiting for the compiler costs less than running them meanwhile.
  "-XX:CompileCommand=BackgroundCompilation,org.scrutineer.vector.*::*,false"
  # On two cores the compiler competes with the work. Inlining less halves its time, and the code is hardly slower.
  -XX:MaxInlineLevel=3 -XX:FreqInlineSize=70 -XX:InlineSmallCode=500
)
# A short run is over before optimising pays, so the compiler leaves alone what runs only briefly.
SHORT_RUN_OPTIONS=(
  -XX:Tier4InvocationThreshold=30000 -XX:Tier4MinInvocationThreshold=6000
  -XX:Tier4CompileThreshold=150000 -XX:Tier4BackEdgeThreshold=400000
)
WINDOW_OPTIONS=(--enable-native-access=javafx.graphics)

# Says why nothing could be run, and exits as the verifier does when it cannot finish.
give_up() {
  printf 'scrutineer: %s\n' "$1" >&2
  [ $# -eq 1 ] || printf '%s\n' "${@:2}" >&2
  exit 4
}

# Maven and JavaFX call an API about which newer JDKs warn at length. Older ones do not know the option that allows it.
ALLOW_UNSAFE=--sun-misc-unsafe-memory-access=allow
allows_unsafe() {
  "$java" "$ALLOW_UNSAFE" -version >/dev/null 2>&1
}

# Java warns when it is given the incubating Vector API, and has no option against that. This copies all else.
without_incubator_warning() {
  local line
  trap '' INT TERM HUP
  while IFS= read -r line; do
    [ "${line%$'\r'}" = 'WARNING: Using incubator modules: jdk.incubator.vector' ] && exec cat
    printf '%s\n' "$line"
  done
  printf '%s' "$line"
}

# Java starts more slowly with the Vector API. So it gets it only where the kernel may be used: for the window, when
# that is forced, and for inputs of 4 MB or more, or whose size the arguments do not show.
wants_vector_api() {
  local argument unseen= paths=()
  [ "${1:-}" = gui ] && return 0
  for argument in "${@:2}"; do
    case $argument in
      --no-vector | --plain) return 1 ;;
      --force-vector | --stream | --pins | --pins=* | @*) unseen=yes ;;
    esac
    [ -e "$argument" ] && paths+=("$argument")
  done
  [ -n "$unseen" ] && return 0
  case ${1:-} in verify | batch) ;; @*) return 0 ;; *) return 1 ;; esac
  [ ${#paths[@]} -gt 0 ] &&
    du -skH -- "${paths[@]}" 2>/dev/null | awk '{ kilobytes += $1 } END { exit kilobytes < 4096 }'
}

# Runs the array $program with the user's arguments, and exits with the verdict's code.
launch() {
  local terminals= options=("${JVM_OPTIONS[@]}") process status
  [ -t 1 ] && terminals+=out,
  [ -t 2 ] && terminals+=err,
  options+=("-Dscrutineer.terminals=$terminals" -Dscrutineer.exit.offset=100)
  if wants_vector_api "$@"; then
    options+=(--add-modules jdk.incubator.vector)
    exec 2> >(without_incubator_warning >&2)
    filter=$!
    # Bash before 4.4 cannot wait for the filter, whose last lines may then come a moment late.
    trap 'exec 2>&-; wait "$filter"' EXIT
  else
    options+=("${SHORT_RUN_OPTIONS[@]}")
  fi
  [ -d /sys/kernel/mm/transparent_hugepage ] && options+=(-XX:+UseTransparentHugePages)
  if [ "${1:-}" = gui ]; then
    options+=("${WINDOW_OPTIONS[@]}")
    allows_unsafe && options+=("$ALLOW_UNSAFE")
  fi
  case "${JAVA_OPTS:-} ${JAVA_TOOL_OPTIONS:-} ${JDK_JAVA_OPTIONS:-}" in
    *-XX:+Use*GC*) ;;
    *) options+=(-XX:+UseParallelGC) ;;
  esac
  # A small heap must keep room for what lasts, or every collection is a full one.
  [[ ${JAVA_OPTS:-} =~ -Xmx([1-7]?[0-9]{2})[mM] ]] && options+=("-XX:MaxNewSize=$((10#${BASH_REMATCH[1]} / 3))m")
  # Under an ASCII locale, Java cannot open a file that has other letters in its name. A locale that is not
  # installed, as often over SSH, counts as one.
  case "$(locale charmap 2>/dev/null) ${LC_ALL:-${LC_CTYPE:-${LANG:-C}}}" in
    ANSI_X3.4-1968\ * | *\ C | *\ POSIX) export LC_ALL=C.UTF-8 ;;
  esac

  # A command in the background gets no standard input unless it is told to.
  { true 3<&0; } 2>/dev/null || exec </dev/null
  # shellcheck disable=SC2086 # JAVA_OPTS holds several words.
  "$java" "${options[@]}" ${JAVA_OPTS:-} "${program[@]}" "$@" <&0 &
  process=$!
  trap 'kill $process 2>/dev/null; wait $process; echo >&2; give_up "Cancelled. This says nothing about the election."' INT TERM HUP
  wait $process
  status=$?

  # Java exits with 1 when it cannot start, so the verdicts come as 100 to 104, and every other status is an error.
  [ $status -ge 100 ] && [ $status -le 104 ] && exit $((status - 100))
  give_up "Java ended with status $status before there was a verdict. This says nothing about the election."
}
