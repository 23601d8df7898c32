# Turns one --help into roff. `part` is "overview" for the program's own, or "command".

function escaped(text,    result, i, letter) {
    result = "\\&"
    for (i = 1; i <= length(text); i++) {
        letter = substr(text, i, 1)
        if (letter == "\\") letter = "\\e"
        else if (letter == "-") letter = "\\-"
        else if (letter == "'") letter = "\\(aq"
        result = result letter
    }
    return result
}

function heading(overview, command) { print (part == "overview" ? overview : command) }

/^$/ { next }

sub(/^Usage: /, "") {
    heading(".SH SYNOPSIS", ".PP")
    print "\\fB" escaped($0) "\\fR"
    heading(".SH DESCRIPTION", ".PP")
    next
}

/^Commands:$/ { next }

/^Options:$/ {
    if (part == "overview") print ".SH OPTIONS"
    next
}

/^Examples?:$/ {
    heading(".SH EXAMPLE\n.EX", ".PP\nExample:\n.RS\n.EX")
    is_example = 1
    next
}

is_example {
    print escaped(substr($0, 3))
    next
}

part == "command" && /^  -h, --help/ { next }

# An operand, option or command. Its text follows after two spaces or more, or on the next line.
/^  [^ ]/ {
    line = substr($0, 3) "  "
    gap = index(line, "  ")
    print (line ~ /^[a-z]/ ? ".TP 10" : ".TP 7")
    print "\\fB" escaped(substr(line, 1, gap - 1)) "\\fR"
    $0 = substr(line, gap)
}

{ gsub(/^ +| +$/, "") }
$0 != "" { print escaped($0) }

END { if (is_example) heading(".EE", ".EE\n.RE") }
