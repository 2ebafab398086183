package dev.plumbline.app.imports;

import dev.plumbline.db.Problem;
import java.nio.charset.Charset;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.util.Locale;

/** A way to say how files are read. Each is an option of the command, a key in a preset, and a control on screen. */
public enum Option {
    MAP,
    SET,
    DEFAULT,
    WORD,
    INCLUDED,
    IGNORE,
    ID_PREFIX,
    FLIP,
    ZONE,
    PERIOD_END,
    DECIMAL,
    DATE_ORDER,
    SEPARATOR,
    HEADER_LINE,
    SHEET,
    ENCODING;

    public enum DecimalMark {
        POINT,
        COMMA
    }

    public enum DateOrder {
        DMY,
        MDY,
        YMD
    }

    /** Which amounts a file writes with the opposite of the ledger's sign. */
    public enum Flip {
        PAYMENTS,
        ALL
    }

    /** As in a preset; the command's option has two hyphens before it. */
    public String key() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    /** Whether it is given once for each of several fields or columns. */
    public boolean hasSubject() {
        return compareTo(IGNORE) <= 0;
    }

    /** Checks a subject, and returns its one spelling. */
    String subject(String given) {
        int first = given.indexOf(':');
        int last = given.lastIndexOf(':');
        if (this == WORD && first < 0) {
            throw Problem.badInput("word takes FIELD:WORD=VALUE, such as amount:Included=0.");
        }
        if (this == SET && last >= 0 && !Field.PRICES.containsValue(Field.named(given.substring(last + 1)))) {
            throw Problem.badInput("Only a price can be set for one model, as in large:input_price=3.");
        }
        return switch (this) {
            case MAP, DEFAULT -> Field.named(given).key();
            case SET ->
                given.substring(0, last + 1)
                        + Field.named(given.substring(last + 1)).key();
            case WORD ->
                Field.named(given.substring(0, first)).key()
                        + given.substring(first).toLowerCase(Locale.ROOT);
            default -> given.strip();
        };
    }

    /** Checks a value, and returns it as the type that it stands for. */
    Object parse(String value) {
        try {
            return switch (this) {
                case FLIP -> Flip.valueOf(value.toUpperCase(Locale.ROOT));
                case DECIMAL -> DecimalMark.valueOf(value.toUpperCase(Locale.ROOT));
                case DATE_ORDER -> DateOrder.valueOf(value.toUpperCase(Locale.ROOT));
                case ZONE -> ZoneId.of(value);
                case HEADER_LINE -> Integer.parseUnsignedInt(value);
                case ENCODING -> Charset.forName(value);
                case SEPARATOR -> separator(value);
                case INCLUDED -> isYes(value);
                default -> value;
            };
        } catch (IllegalArgumentException | DateTimeException unknown) {
            throw Problem.badInput(key() + " cannot be " + FileValue.quoted(value) + ". It takes " + expected() + ".");
        }
    }

    private static boolean isYes(String value) {
        if (!value.equals("yes") && !value.equals("no")) {
            throw new IllegalArgumentException(value);
        }
        return value.equals("yes");
    }

    private static char separator(String value) {
        String character = value.equalsIgnoreCase("tab") || value.equals("\\t") ? "\t" : value;
        if (character.length() != 1 || "\"\r\n".contains(character)) {
            throw new IllegalArgumentException(value);
        }
        return character.charAt(0);
    }

    private String expected() {
        return switch (this) {
            case FLIP -> "payments or all";
            case DECIMAL -> "point or comma";
            case DATE_ORDER -> "dmy, mdy or ymd";
            case ZONE -> "a zone such as America/Denver or UTC, or an offset such as +05:30";
            case HEADER_LINE -> "a line's number";
            case ENCODING -> "a name such as UTF-8 or windows-1252";
            case SEPARATOR -> "one character other than a quotation mark, or the word tab";
            default -> "yes or no";
        };
    }
}
