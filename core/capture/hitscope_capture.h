/* Logs box-triangle pairs and your engine's answers as JSON Lines, for Hitscope to open or `hitscope compare` to judge.
 * C99 or C++, with no dependency. Unless HITSCOPE_CAPTURE is defined, every macro compiles to nothing.
 *
 *     HITSCOPE_LOG("pairs.jsonl", frame, "crate", center, half_extents, HITSCOPE_WXYZ(quaternion),
 *                  v0, v1, v2, hit, normal, depth);
 *
 * A vector is anything that [0], [1] and [2] work on. The normal points the way the box must move to come free, and
 * the depth is positive. Normal, depth and points are read only when `hit` is true. Arguments are evaluated more than
 * once. */
#ifndef HITSCOPE_CAPTURE_H
#define HITSCOPE_CAPTURE_H

#ifndef HITSCOPE_CAPTURE

#define HITSCOPE_LOG(...) ((void)0)
#define HITSCOPE_LOG_POINTS(...) ((void)0)

#else

#include <stdio.h>

/* NOLINTBEGIN(modernize-*, readability-implicit-bool-conversion): this is C. */

/* Each way to give the box's rotation. The axes are the box's own X, Y and Z in world space. */
#define HITSCOPE_WXYZ(q) (hitscope_text(&hitscope_out, "\"quaternion_wxyz\":"), HITSCOPE_LIST_(4, q, (q)[3]))
#define HITSCOPE_XYZW(q) (hitscope_text(&hitscope_out, "\"quaternion_xyzw\":"), HITSCOPE_LIST_(4, q, (q)[3]))
#define HITSCOPE_AXES(x, y, z) (hitscope_text(&hitscope_out, "\"axes\":"), HITSCOPE_THREE_(x, y, z))

#define HITSCOPE_LOG(path, frame, label, center, half_extents, rotation, v0, v1, v2, hit, normal, depth) \
    HITSCOPE_LOG_POINTS(path, frame, label, center, half_extents, rotation, v0, v1, v2, hit, normal, depth, 0, center)

/* The same with `count` contact points. `point` is an expression in hitscope_i, such as contacts[hitscope_i].pos. */
#define HITSCOPE_LOG_POINTS(path, frame, label, center, half_extents, rotation, v0, v1, v2, hit, normal, depth, count, \
                            point) \
    do { \
        struct hitscope_line hitscope_out; \
        if (hitscope_begin(&hitscope_out, path, (double)(frame), label)) { \
            HITSCOPE_LIST_(3, center, 0); \
            hitscope_text(&hitscope_out, ",\"half_extents\":"); \
            HITSCOPE_LIST_(3, half_extents, 0); \
            hitscope_text(&hitscope_out, ","); \
            rotation; \
            hitscope_text(&hitscope_out, "},\"triangle\":"); \
            HITSCOPE_THREE_(v0, v1, v2); \
            if (hit) { \
                hitscope_text(&hitscope_out, ",\"answer\":{\"hit\":true,\"normal\":"); \
                HITSCOPE_LIST_(3, normal, 0); \
                hitscope_text(&hitscope_out, ",\"depth\":"); \
                hitscope_number(&hitscope_out, (double)(depth)); \
                hitscope_text(&hitscope_out, ",\"points\":["); \
                for (int hitscope_i = 0; hitscope_i < (int)(count); ++hitscope_i) { \
                    hitscope_text(&hitscope_out, hitscope_i > 0 ? "," : ""); \
                    HITSCOPE_LIST_(3, point, 0); \
                } \
                hitscope_text(&hitscope_out, "]}}\n"); \
            } else { \
                hitscope_text(&hitscope_out, ",\"answer\":{\"hit\":false}}\n"); \
            } \
            fclose(hitscope_out.file); \
        } \
    } while (0)

#define HITSCOPE_LIST_(size, v, last) \
    hitscope_list(&hitscope_out, size, (double)(v)[0], (double)(v)[1], (double)(v)[2], (double)(last))
#define HITSCOPE_THREE_(a, b, c) \
    (hitscope_text(&hitscope_out, "["), HITSCOPE_LIST_(3, a, 0), hitscope_text(&hitscope_out, ","), \
     HITSCOPE_LIST_(3, b, 0), hitscope_text(&hitscope_out, ","), HITSCOPE_LIST_(3, c, 0), \
     hitscope_text(&hitscope_out, "]"))

/* The file is opened for each line and written in one piece, so a crash loses nothing and threads do not mix lines. */
struct hitscope_line {
    FILE* file;
    char buffer[8192];
};

static inline void hitscope_text(struct hitscope_line* line, const char* text) {
    fputs(text, line->file);
}

static inline void hitscope_number(struct hitscope_line* line, double value) {
    char digits[40];
    snprintf(digits, sizeof digits, "%.17g", value);
    /* Judged from the text, since -ffast-math removes tests for NaN. JSON has no word for these, so they are strings.
     */
    const char* first = digits + (digits[0] == '-' ? 1 : 0);
    if (*first == 'n' || *first == 'i') {
        hitscope_text(line, *first == 'n' ? "\"nan\"" : (first == digits ? "\"inf\"" : "\"-inf\""));
        return;
    }
    for (const char* digit = digits; *digit != '\0'; ++digit) {
        fputc(*digit == ',' ? '.' : *digit, line->file); /* Some locales print a decimal comma. */
    }
}

static inline void hitscope_list(struct hitscope_line* line, int size, double a, double b, double c, double d) {
    const double values[4] = {a, b, c, d};
    for (int i = 0; i < size; ++i) {
        hitscope_text(line, i == 0 ? "[" : ",");
        hitscope_number(line, values[i]);
    }
    hitscope_text(line, "]");
}

static inline int hitscope_begin(struct hitscope_line* line, const char* path, double frame, const char* label) {
    line->file = fopen(path, "ab");
    if (!line->file) {
        perror(path);
        return 0;
    }
    setvbuf(line->file, line->buffer, _IOFBF, sizeof line->buffer);
    hitscope_text(line, "{\"frame\":");
    hitscope_number(line, frame);
    hitscope_text(line, ",\"label\":\"");
    for (; label && *label != '\0'; ++label) {
        if (*label == '"' || *label == '\\' || (unsigned char)*label < ' ') {
            fprintf(line->file, "\\u%04x", (unsigned)*label);
        } else {
            fputc(*label, line->file);
        }
    }
    hitscope_text(line, "\",\"box\":{\"center\":");
    return 1;
}

/* NOLINTEND(modernize-*, readability-implicit-bool-conversion) */

#endif
#endif
