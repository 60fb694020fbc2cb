# Prints a page with its styles and scripts in place, so that it needs no other file:
#
#     awk -f scripts/bundle.awk page.html 'STYLES=a.css b.css' SCRIPTS=main.js
#
# A line that holds only NAME or /* NAME */ gives way to the files of that name. A module comes after
# those that it imports. All share one scope, so their names must not clash; `import` and `export`
# go, because a local file's worker cannot be a module.

function next_line(path,    line, status) {
    status = (getline line < path)
    if (status < 0) {
        print "bundle.awk: cannot read " path | "cat >&2"
        exit 1
    }
    current = line
    return status
}

# The file that an import's last line names, by a path without . or .. in it.
function imported(path, line,    quoted) {
    split(line, quoted, "\"")
    sub(/[^\/]*$/, "", path)
    path = path quoted[2]
    sub(/\/\.\//, "/", path)
    while (sub(/[^\/.]+\/\.\.\//, "", path)) {}
    return path
}

function print_once(name, path) {
    if ((name, path) in printed) {
        return
    }
    printed[name, path] = 1
    while (next_line(path)) {
        if (current ~ /^import /) {
            while (current !~ /";$/ && next_line(path)) {}
            print_once(name, imported(path, current))
        } else {
            sub(/^export /, "", current)
            print current
        }
    }
    close(path)
}

BEGIN {
    for (i = 2; i < ARGC; i++) {
        at = index(ARGV[i], "=")
        files[substr(ARGV[i], 1, at - 1)] = substr(ARGV[i], at + 1)
    }
    while (next_line(ARGV[1])) {
        name = current
        gsub(/^ *(\/\* )?|( \*\/)$/, "", name)
        if (name in files) {
            count = split(files[name], paths, " ")
            for (i = 1; i <= count; i++) {
                print_once(name, paths[i])
            }
        } else {
            print current
        }
    }
}
