# Bash completion for voxkiln. It knows no command, option or value: it asks the program.
# shellcheck shell=bash

# These complete $word, from the words on standard input or from files.
_voxkiln_offer() {
    local line
    while IFS= read -r line; do
        if [[ $line == "$word"* ]]; then COMPREPLY+=("$line"); fi
    done
}

_voxkiln_offer_paths() {
    compopt -o filenames 2>/dev/null
    mapfile -t COMPREPLY < <(compgen "$1" -- "$word")
}

# Folders, and files of the kinds that the help names for an option or operand, as in "a .vox file"
# or "OUT.png". $1 matches its first line. If it names no kind, any file will do. So will one with
# no extension, as the program goes by what a file holds.
_voxkiln_offer_files() {
    local kinds path name
    kinds=$(sed -nE "/^  $1/{:more;p;n;/^   /bmore;q;}" <<<"$help" |
        grep -oE '(^| )([A-Z]+)?\.[a-z][a-z0-9]*' | sed 's/.*\././' | tr '\n' ' ')
    compopt -o filenames 2>/dev/null
    while IFS= read -r path; do
        name=${path##*/}
        name=${name,,}
        if [[ ! $kinds || $name != *.* || $kinds == *".${name##*.} "* ||
            -d ${path/#\~/$HOME} ]]; then
            COMPREPLY+=("$path")
        fi
    done < <(compgen -f -- "$word" | LC_ALL=C sort)
}

_voxkiln_options() { sed -n 's/^  \(-[a-z], \)\{0,1\}\(--[a-z0-9-]*\).*/\2/p' <<<"$help"; }

# The form of an option's value, such as FILE. Nothing for a flag or any other word.
_voxkiln_form() {
    [[ $1 =~ ^--?[a-z0-9-]+$ ]] || return 0
    sed -n "s/^  \(-[a-z], \)\{0,1\}$1\(, --[a-z0-9-]*\)\{0,1\} \([^ ][^ ]*\).*/\3/p" <<<"$help"
}

# A wrong value is answered with the right ones. With no operand, the command never starts.
_voxkiln_choices() {
    "$program" "$command" "$1" '?' 2>&1 </dev/null |
        sed -n 's/.*: expected \([^ ,]*\(, [^ ,]*\)* or [^ ,;]*\).*/\1/p' |
        tr -s ', ' '\n' | grep -x '[a-z][a-z0-9-]*' | grep -vx or
}

_voxkiln() {
    local program=${1/#\~/$HOME} word=$2 option=$3 command=${COMP_WORDS[1]} help
    COMPREPLY=()
    if ((COMP_CWORD == 1)) || [[ $command == help && $COMP_CWORD == 2 ]]; then
        help=$("$program" --help 2>/dev/null)
        if [[ $word == -* ]]; then
            _voxkiln_offer < <(_voxkiln_options)
        else
            _voxkiln_offer < <(sed -n '/^Commands:/,/^$/s/^  \([a-z-]*\) .*/\1/p' <<<"$help")
        fi
        return
    fi
    help=$("$program" "$command" --help 2>/dev/null) || return 0
    # Bash splits --pass=depth into three words.
    if [[ $option == = ]]; then option=${COMP_WORDS[COMP_CWORD - 2]}; fi
    case $(_voxkiln_form "$option") in
    OUT) _voxkiln_offer_paths -f ;;
    FILE | OUT.*) _voxkiln_offer_files "(-[a-z], )?${option}[ ,]" ;;
    ?*) _voxkiln_offer < <(_voxkiln_choices "$option") ;;
    *)
        if [[ $word == -* ]]; then
            _voxkiln_offer < <(_voxkiln_options)
            return
        fi
        case $help in
        *$'\n  DIR '*) _voxkiln_offer_paths -d ;;
        *$'\n  SCENE '*)
            _voxkiln_offer < <("$program" --scenes 2>/dev/null | cut -d' ' -f1)
            _voxkiln_offer_files '[A-Z]'
            ;;
        *) _voxkiln_offer_files '[A-Z]' ;;
        esac
        ;;
    esac
}

complete -F _voxkiln voxkiln
