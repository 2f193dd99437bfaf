/* Pays out the main pot and side pots of each showdown, from the smallest live bet up, with odd
 * chips by seat. */
#include "payouts.h"

PO_INLINE double lesser(double a, double b) { return a < b ? a : b; }

/* Returns a bit for each of the seats that has their top strength, or none if that is 0. */
PO_INLINE uint32_t best_of(const uint16_t *strength, uint32_t seats) {
    int best = 1;
    uint32_t winners = 0;
    for (; seats; seats &= seats - 1) {
        const int seat_strength = strength[po_lowest_bit(seats)];
        winners =
            (seat_strength > best ? 0 : winners) | (seat_strength >= best ? seats & -seats : 0);
        best = po_max(best, seat_strength);
    }
    return winners;
}

PO_INLINE double share_of(double amount, int ways, bool whole) {
    return whole ? (double)((int64_t)amount / ways) : amount / ways;
}

/* Splits an amount among its winners, and returns those who got an odd chip. Odd chips go by seat
 * within each of three sets of seats in turn. */
PO_INLINE uint32_t split_pot(double amount, uint32_t winners, const uint32_t turns[3], bool whole,
                             double *paid) {
    const int ways = po_popcount(winners);
    const double each = ways == 1 ? amount : share_of(amount, ways, whole);
    int odd = whole ? (int)(amount - each * ways) : 0;
    uint32_t favoured = 0;
    for (uint32_t left = winners; left; left &= left - 1) paid[po_lowest_bit(left)] += each;
    for (int turn = 0; turn < 3; turn++)
        for (uint32_t left = winners & turns[turn]; left && odd > 0; left &= left - 1, odd--)
            paid[po_lowest_bit(left)]++, favoured |= left & -left;
    return favoured;
}

/* Pays one pot. The low half's odd chips go first to those who gained least by the rounding of the
 * high half. */
PO_INLINE void pay_pot(double amount, uint32_t high, uint32_t low, bool whole, double *paid) {
    const double low_half = low ? share_of(amount, 2, whole) : 0;
    const uint32_t favoured = split_pot(amount - low_half, high, (uint32_t[3]){~0u}, whole, paid);
    if (!low) return;
    const int ways = po_popcount(high);
    const double gain = 2 * ways * share_of(amount - low_half, ways, whole) - amount;
    const uint32_t gained = gain > 0 ? high : favoured, lost = gain < 0 ? high ^ favoured : 0;
    split_pot(low_half, low, (uint32_t[3]){lost, ~(lost | gained), gained}, whole, paid);
}

/* Pays one showdown, with a pot for each size of a live bet, from the smallest up. The last also
 * has the chips of folded seats who bet more, but for what nobody matched. */
static void pay_row(const po_payouts *all, size_t start) {
    const int seats = all->seats;
    const double *bet = all->bets + start;
    const uint16_t *high = all->high + start;
    double *paid = all->paid + start, floor = 0, second = 0;
    uint32_t playing = 0;
    int most = 0;
    for (int s = 0; s < seats; s++) {
        paid[s] = 0, playing |= (uint32_t)(high[s] != 0) << s;
        const double lower = s ? lesser(bet[s], bet[most]) : 0;
        second = lower > second ? lower : second, most = bet[s] > bet[most] ? s : most;
    }
    while (playing) {
        double level = bet[most], amount = 0;
        uint32_t staying = 0;
        for (uint32_t left = playing; left; left &= left - 1)
            level = lesser(level, bet[po_lowest_bit(left)]);
        for (int s = 0; s < seats; s++) staying |= (uint32_t)(bet[s] > level) << s;
        if (!(staying &= playing) && second > level) level = second;
        for (int s = 0; s < seats; s++) amount += lesser(bet[s], level) - lesser(bet[s], floor);
        const uint32_t low = all->low ? best_of(all->low + start, playing) : 0;
        pay_pot(amount, best_of(high, playing), low, all->whole, paid);
        floor = level, playing = staying;
    }
    paid[most] += bet[most] - floor;
}

void po_pay_rows(const po_payouts *payouts) {
    for (size_t row = 0; row < payouts->rows; row++) pay_row(payouts, row * (size_t)payouts->seats);
}
