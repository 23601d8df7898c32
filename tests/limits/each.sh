# `each N TEXT` prints TEXT for each number from 1 to N, with that number for every & and the one
# before it for every @.
each() {
    awk 'BEGIN {
        count = split(ARGV[2], parts, /[&@]/)
        for (i = 1; i <= ARGV[1]; i++) {
            at = 0
            for (p = 1; p < count; p++) {
                at += length(parts[p]) + 1
                printf "%s%d", parts[p], i - (substr(ARGV[2], at, 1) == "@")
            }
            print parts[count]
        }
    }' "$@"
}
