/* Scalar C with an inlined SFC64. Each game adds to wins[] and returns the total of its count. */

#include <stdint.h>

typedef struct { uint64_t a, b, c, counter; } Generator;

static Generator saved = {0x9E3779B97F4A7C15, 0xBF58476D1CE4E5B9, 0x94D049BB133111EB, 1};

static inline uint64_t next(Generator *g) {
    uint64_t word = g->a + g->b + g->counter++;
    g->a = g->b ^ g->b >> 11;
    g->b = g->c + (g->c << 3);
    g->c = (g->c << 24 | g->c >> 40) + word;
    return word;
}

/* One die from a word, whose remainder serves for the next die of the throw. */
static inline int die(uint64_t *word) {
    unsigned __int128 product = (unsigned __int128)*word * 6;
    *word = (uint64_t)product;
    return (int)(product >> 64) + 1;
}

static inline int least(int x, int y) { return x < y ? x : y; }

int64_t under_over(int64_t rounds, int64_t *wins) {
    Generator g = saved;
    int64_t under = 0, over = 0;
    for (int64_t round = 0; round < rounds; round++) {
        uint64_t word = next(&g);
        int total = die(&word);
        total += die(&word);
        under += total < 7;
        over += total > 7;
    }
    wins[0] = under, wins[1] = rounds - under - over, wins[2] = over;
    saved = g;
    return 0;
}

int64_t pig(int64_t rounds, int64_t *wins) {
    Generator g = saved;
    int64_t turns = 0;
    while (rounds--) {
        int banked[2] = {0, 0}, seat = 1;
        while (banked[seat] < 100) {
            seat ^= 1;
            turns++;
            int enough = least(20, 100 - banked[seat]), total = 0, face;
            do {
                uint64_t word = next(&g);
                face = die(&word);
                total += face;
            } while ((face != 1) & (total < enough));
            banked[seat] += face == 1 ? 0 : total;
        }
        wins[seat]++;
    }
    saved = g;
    return turns;
}

static inline int crew_of(Generator *g, int stands_on) {
    int found = 0, crew = 0;
    for (int throw = 0; throw < 3 && crew < stands_on; throw++) {
        uint64_t word = next(g);
        int shown = 0, total = 0;
        for (int left = 5 - found; left; left--) {
            int face = die(&word);
            shown |= 1 << face;
            total += face;
        }
        for (int step = 0; step < 3; step++) {
            int hit = (found == step) & shown >> (6 - step);
            found += hit;
            total -= hit * (6 - step);
        }
        crew = found == 3 ? total : 0;
    }
    return crew;
}

int64_t mariner(int64_t rounds, int64_t *wins) {
    Generator g = saved;
    int64_t deals = 0;
    while (rounds--) {
        int winner = -1;
        for (int first = 0; winner < 0; first++, deals++) {
            for (int place = 0, best = 0; place < 4; place++) {
                int crew = crew_of(&g, place < 3 && best < 8 ? 8 : least(best + 1, 12));
                winner = crew > best ? (first + place) & 3 : crew == best ? -1 : winner;
                best = crew > best ? crew : best;
            }
        }
        wins[winner]++;
    }
    saved = g;
    return deals;
}

int64_t torret(int64_t rounds, int64_t *wins) {
    Generator g = saved;
    int64_t throws = 0;
    while (rounds--) {
        int held[4] = {2, 2, 2, 2}, seat = 0;
        for (int spare = 7; spare; seat = (seat + 1) & 3) {
            uint64_t word = next(&g);
            int first = die(&word), second = die(&word);
            int potted = least((first == 1) + (second == 1), least(held[seat], spare));
            int passed = least((first == 6) + (second == 6), held[seat] - potted);
            throws += held[seat] > 0;
            spare -= potted;
            held[seat] -= potted + passed;
            held[(seat + 1) & 3] += passed;
        }
        seat = held[1] + 2 * held[2] + 3 * held[3];
        for (int safe = 0; safe < 3; throws++) {
            uint64_t word = next(&g);
            int six = die(&word) == 6;
            six |= die(&word) == 6;
            safe = six ? 0 : safe + 1;
            seat = (seat + six) & 3;
        }
        wins[seat]++;
    }
    saved = g;
    return throws;
}
