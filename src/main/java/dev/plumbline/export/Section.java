package dev.plumbline.export;

/** What one tab of a workbook holds. */
public sealed interface Section permits Sheet, Facts {
    String name();
}
