#!/bin/sh
# Prints C source that holds the bytes of the files, one after another:
#
#     const unsigned char NAME[];   aligned to 64 bytes, and followed by a NUL
#     const size_t NAME_size;       without that NUL
#
# The bytes form one string, which compiles many times sooner than a list of numbers.
set -eu

if [ $# -lt 1 ]; then
    echo "usage: sh scripts/embed.sh NAME [FILE...]" >&2
    exit 1
fi
name=$1
shift

# A failure of od would be lost in the pipeline below.
for file; do
    if [ ! -f "$file" ] || [ ! -r "$file" ]; then
        echo "embed.sh: cannot read '$file'" >&2
        exit 1
    fi
done

echo '#include <stddef.h>'
echo "_Alignas(64) const unsigned char ${name}[] = \"\""
# With no file at all, od would read standard input.
od -An -v -to1 -- /dev/null "$@" | LC_ALL=C tr -s ' ' '\134' | LC_ALL=C sed -e 's/\\$//' -e 's/.*/"&"/'
echo ';'
echo "const size_t ${name}_size = sizeof $name - 1;"
