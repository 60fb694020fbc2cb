/* `add_products` and `read_out` for instruction sets that cannot multiply bytes, and have registers
 * of eight words. The file that includes it first defines:
 *
 *     Words widen(const int8_t *bytes)              eight of them
 *     Words add_neighbours(Words low, Words high)   the sums of their eight pairs */

typedef uint32_t Pairs __attribute__((vector_size(VECTOR_BYTES)));

VECTOR_INLINE void widen_channels(const Channels *channels, Words words[SUM_PARTS]) {
    UNROLLED for (int part = 0; part < SUM_PARTS; part++) {
        words[part] = widen((const int8_t *)channels + 8 * part) & 255;
    }
}

/* The long loop stays rolled, or a browser's compiler would spill nearly every value. */
VECTOR_INLINE Sums add_one_product(Sums sums, const FixedMatrix matrix, const Channels *inputs) {
    Words words[SUM_PARTS], products[2 * SUM_PARTS] = {0};
    widen_channels(inputs, words);
#pragma GCC unroll 2
    for (int pair = 0; pair < NETWORK_CHANNELS / 2; pair++) {
        uint32_t both = 0;
        memcpy(&both, (const uint16_t *)words + 2 * pair, sizeof both);
        UNROLLED for (int i = 0; i < 2 * SUM_PARTS; i++) {
            products[i] += (Words)((Pairs){0} + both) * widen(matrix[pair][4 * i]);
        }
    }
    UNROLLED for (int part = 0; part < SUM_PARTS; part++) {
        sums.part[part] += add_neighbours(products[2 * part], products[2 * part + 1]);
    }
    return sums;
}

VECTOR_INLINE void add_products(Sums *sums, const FixedMatrix *const *matrices, int count,
                                const Channels *inputs) {
    UNROLLED for (int i = 0; i < count; i++) {
        sums[i] = add_one_product(sums[i], *matrices[i], inputs);
    }
}

VECTOR_INLINE int32_t read_out(const Channels *channels, const int8_t weights[NETWORK_CHANNELS]) {
    typedef int32_t Ints __attribute__((vector_size(VECTOR_BYTES)));
    Words words[SUM_PARTS];
    widen_channels(channels, words);
    Ints sums = {0};
    UNROLLED for (int part = 0; part < SUM_PARTS; part++) {
        Pairs products = (Pairs)(words[part] * widen(&weights[8 * part]));
        sums += ((Ints)(products << 16) >> 16) + ((Ints)products >> 16);
    }
    return sums[0] + sums[1] + sums[2] + sums[3];
}
