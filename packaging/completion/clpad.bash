# shellcheck shell=bash
# Completion of clpad for bash. It stands alone; with bash-completion loaded, APP's own arguments complete too.

_clpad_words() { mapfile -t COMPREPLY < <(compgen -W "$1" -- "$2"); }

_clpad_paths() {
    compopt -o filenames 2>/dev/null
    mapfile -t COMPREPLY < <(compgen "$@")
}

# Completes the last name of a list with commas.
_clpad_checks() {
    local last=${1##*,} names='' name
    local earlier=${1%"$last"}
    for name in memory race uninit barrier global-race global-uninit host undefined; do
        [[ ,$earlier == *,$name,* ]] || names+=" $earlier$name"
    done
    [[ $earlier ]] || names+=' all none'
    _clpad_words "$names" "$1"
}

_clpad_takes_value() {
    case $1 in
    --strict | --gen-suppressions | --dynamic-arrays | --profile | --no-reuse | --no-shortcuts | \
        --full-stacks | --stop-on-error | --help)
        return 1
        ;;
    --?* | -[DUIo] | -cl-std) return 0 ;;
    *) return 1 ;;
    esac
}

_clpad() {
    local word=${COMP_WORDS[COMP_CWORD]} command=${COMP_WORDS[1]} options=--help pending='' ended='' i
    local reporting='--local-mem-size --strict --suppress --gen-suppressions --log --json --sarif --html
                     --dynamic-arrays'
    local running="$reporting --instrument-timeout --checks --skip-checks --kernel --skip-kernel --error-exitcode
                   --no-drop --no-reuse --no-shortcuts
                   --assume-lockstep --wait-for-children --profile --warp-size
                   --banks --source-path --full-stacks --stop-on-error --capture"
    local building='-D -U -I -cl-std='
    COMPREPLY=()
    if ((COMP_CWORD == 1)); then
        _clpad_words 'run replay check compile devices --help --version' "$word"
        return
    fi
    case $command in
    run) options+=" $running" ;;
    replay) options+=" $running --source --device" ;;
    check) options+=" $reporting $building --instrument-timeout --device" ;;
    compile) options+=" $building --instrument-timeout -o" ;;
    devices) options+=" --self-test" ;;
    esac

    # Finds the option whose value is being typed, or where APP begins. Bash makes three words of --name=value.
    for ((i = 2; i < COMP_CWORD; i++)); do
        if [[ $pending ]]; then
            [[ ${COMP_WORDS[i]} == = ]] || pending=
        elif [[ ! $ended && ${COMP_WORDS[i]} == -* ]]; then
            [[ ${COMP_WORDS[i]} != -- ]] || ended=yes
            if _clpad_takes_value "${COMP_WORDS[i]}"; then pending=${COMP_WORDS[i]}; fi
        elif [[ $command == run ]]; then
            if declare -F _command_offset >/dev/null; then _command_offset $i; else _clpad_paths -f -- "$word"; fi
            return
        fi
    done
    [[ $word != = ]] || word=

    case $pending in
    --checks | --skip-checks) _clpad_checks "$word" ;;
    --assume-lockstep) _clpad_words '32 64' "$word" ;;
    --local-mem-size) _clpad_words '32K 48K 64K' "$word" ;;
    --suppress | --log | --json | --sarif | --html | --source | -o) _clpad_paths -f -- "$word" ;;
    --source-path | --capture | -I) _clpad_paths -d -- "$word" ;;
    -cl-std) _clpad_words 'CL1.0 CL1.1 CL1.2 CL2.0 CL3.0 CL3.1' "$word" ;;
    ?*) ;;
    *)
        if [[ ! $ended && $word == -* || $command == devices ]]; then
            _clpad_words "$options" "$word"
            [[ ${COMPREPLY[*]} != -cl-std= ]] || compopt -o nospace 2>/dev/null
        elif [[ $command == run ]]; then
            _clpad_paths -c -- "$word"
        else
            _clpad_paths -f -- "$word"
        fi
        ;;
    esac
    return 0
}

complete -F _clpad clpad
