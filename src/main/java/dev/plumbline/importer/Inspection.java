package dev.plumbline.importer;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A first look at a file, which needs no database.
 *
 * @param columns the header's names
 * @param mapping the column that each field would come from
 * @param missing required fields that have neither a column nor a value
 * @param preview the first rows, up to the first bad one
 * @param problem what stopped the preview
 */
public record Inspection(
        List<String> columns,
        boolean focus,
        Map<Field, String> mapping,
        List<Field> missing,
        List<UsageRow> preview,
        @Nullable BadFile problem) {

    /** Throws only if the file cannot be read at all. */
    public static Inspection of(ImportPlan plan, int previewRows) {
        Header header = null;
        Mapping mapping = null;
        List<UsageRow> preview = new ArrayList<>();
        BadFile problem = null;
        try {
            header = Header.find(plan);
            mapping = new Mapping(header, plan);
            try (var file = new UsageFile(plan, header, mapping)) {
                UsageRow row;
                while (preview.size() < previewRows && (row = file.next()) != null) {
                    preview.add(row);
                }
            }
        } catch (BadFile bad) {
            problem = bad;
        }
        return new Inspection(
                header == null
                        ? List.of()
                        : header.names().stream()
                                .filter(name -> !name.isEmpty())
                                .toList(),
                mapping != null && mapping.isFocus(),
                mapping == null ? Map.of() : mapping.columnNames(),
                mapping == null ? List.of() : mapping.missing(),
                List.copyOf(preview),
                problem);
    }
}
