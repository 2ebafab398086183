package dev.plumbline.app.tables;

/** What one tab of a workbook holds. */
public sealed interface WorkbookTab permits Sheet, Facts {
    String name();
}
