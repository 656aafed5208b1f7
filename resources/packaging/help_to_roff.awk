# Turns the help that CLI11 prints for `command` (empty for the window) into a section of a manual.

function escaped(text) {
    gsub(/\\/, "\\e", text)
    gsub(/-/, "\\-", text)
    return "\\&" text
}

# What CLI11 prints beside a name reads better after the description.
function endEntry() {
    if (remarks != "") {
        print ".br\n" escaped(remarks)
    }
    remarks = ""
}

function beginEntry(head,    choices, name) {
    endEntry()
    if (sub(/ REQUIRED/, "", head)) {
        remarks = "Required. "
    }
    if (match(head, /:\{[^}]*\}/)) {
        choices = substr(head, RSTART + 2, RLENGTH - 3)
        head = substr(head, 1, RSTART - 1) substr(head, RSTART + RLENGTH)
        gsub(/,/, ", ", choices)
        remarks = remarks "Choices: " choices ". "
    }
    if (match(head, / (Needs|Excludes): .*/)) {
        remarks = remarks substr(head, RSTART + 1) "."
        head = substr(head, 1, RSTART - 1)
    }
    if (head !~ /^-/) {
        sub(/ TEXT/, "", head)
    }
    sub(/,-/, ", -", head)
    match(head, /^(-., )?[^ ]+/)
    print ".TP\n\\fB" escaped(substr(head, 1, RLENGTH)) "\\fI" escaped(substr(head, RLENGTH + 1)) "\\fR"
}

NR == 1 {
    print ".SH " (command == "" ? "THE WINDOW" : "COMMAND: " toupper(command))
    if (command != "") {
        print escaped($0 ".")
    }
    next
}
tolower($0) == "subcommands:" { exit }
/^ *$/ { next }
/^Usage: / { sub(/ \[SUBCOMMAND\]/, ""); print ".PP\n\\fB" escaped(substr($0, 8)) "\\fR"; next }
tolower($0) ~ /^(positionals|options):$/ { next }
/^[^ ].*:$/ { endEntry(); print ".SS " escaped(substr($0, 1, length($0) - 1)); next }
/^[^ ]/ { endEntry(); print ".PP\n" escaped($0); next }
/^ +-h, *--help/ && command != "" { next }
# A description starts in column 31: beside the name if that leaves room, else on the next line.
{
    beside = substr($0, 30, 1) == " " && substr($0, 31) !~ /^(REQUIRED|Needs:|Excludes:|--)/
    head = beside ? substr($0, 1, 30) : $0
    gsub(/^ +| +$/, "", head)
    if (head != "") {
        beginEntry(head)
    }
    if (beside) {
        print escaped(substr($0, 31))
    }
}
END { endEntry() }
