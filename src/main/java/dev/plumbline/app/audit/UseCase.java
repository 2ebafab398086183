package dev.plumbline.app.audit;

/**
 * Something that staff do or look at. One class owns its permission, preview, action and table columns, and the console
 * and the command line only call it. Methods that reach the database block, and fail with a {@link Problem}.
 */
public interface UseCase {}
