# One row of a host's table. Each line is a round: Rust's milliseconds, and the host's just after. The cost is the median
# of the rounds' ratios, with the quartiles, since a shared machine changes speed by more than it from one round to another.
function ranked(all, share,    i, j, own) {
    for (i = 2; i <= NR; i++)
        for (j = i; j > 1 && all[j - 1] > all[j]; j--) { own = all[j]; all[j] = all[j - 1]; all[j - 1] = own }
    return all[int(1.5 + share * (NR - 1))]
}
{ rust[NR] = $1; host[NR] = $2; cost[NR] = 100 * ($2 / $1 - 1) }
END {
    if (NR) printf "| %s | %.0f | %.0f | %+.1f%% (%+.1f to %+.1f) |\n", name, ranked(rust, 0.5) / s, ranked(host, 0.5) / s,
        ranked(cost, 0.5), ranked(cost, 0.25), ranked(cost, 0.75)
}
