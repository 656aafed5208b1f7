# What a new user does first. Source it, and define `strideview` to run the program under test.

# opens TITLE ARGUMENT...: the window gets that title, and Ctrl+Q ends it with status 0.
opens() {
    strideview "${@:2}" >"$scratch/window.log" 2>&1 &
    local window
    window=$(timeout 120 xdotool search --sync --onlyvisible --name "^$1") ||
        fail "no window is called $1: $(cat "$scratch/window.log")"
    xdotool windowfocus --sync "$window" key ctrl+q
    wait $! || fail "the window on $1 ended with status $?: $(cat "$scratch/window.log")"
}

# finds_the_mistake COMMAND...: it checks student.cu.
finds_the_mistake() {
    local status=0
    "$@" >"$scratch/found" 2>&1 || status=$?
    ((status == 1)) && grep -F '[padding-access]' "$scratch/found" ||
        fail "$* ended with status $status: $(cat "$scratch/found")"
}

# use_program FOLDER: the folder has the examples, placed as in a checkout.
use_program() {
    local matrix=$1/resources/heights.csv
    strideview info "$matrix" --json | grep -F '"shape":[24,32]' || fail "the matrix was not read"
    strideview run "$matrix" --layout jagged --kernel relax --trace relax.svt
    strideview export relax.svt --output relax.pdf
    strideview lessons pitched-zeros --check
    finds_the_mistake strideview check "$1/tests/programs/student.cu"
    opens heights.csv "$matrix"
    opens "$(sed -n '0,/^title = "\(.*\)"/s//\1/p' "$root/resources/lessons/pitched/lesson.toml")" \
        --lesson pitched
}
