package dev.plumbline.app.imports;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A first look at a plan's first file, which needs no database.
 *
 * @param columns the header's names
 * @param format the title of its preset; empty if it has none
 * @param mapping the column that each field would come from
 * @param options the user's and the preset's together
 * @param included the counts that the file also has in its input or output
 * @param missing required fields that have neither a column nor a value
 * @param preview the first rows, up to the first bad one
 * @param problem what stopped the preview
 */
public record Inspection(
        List<String> columns,
        String format,
        Map<Field, String> mapping,
        Options options,
        Set<Field> included,
        List<Field> missing,
        List<UsageRow> preview,
        @Nullable BadFile problem) {

    /** Throws only if the file cannot be read at all. */
    public static Inspection of(ImportPlan plan, int previewRows) {
        Path path = plan.files().get(0);
        List<String> columns = List.of();
        FileMapping mapping = null;
        List<UsageRow> preview = new ArrayList<>();
        BadFile problem = null;
        try {
            Header header = FileMapping.header(path, plan);
            columns = header.names().stream().filter(name -> !name.isEmpty()).toList();
            mapping = new FileMapping(header, plan);
            try (var file = new UsageFile(path, mapping)) {
                FileRow line;
                while (preview.size() < previewRows && (line = file.next()) != null) {
                    preview.add(file.read(line));
                }
            }
        } catch (BadFile bad) {
            problem = bad.in(plan, 0);
        }
        return mapping == null
                ? new Inspection(columns, "", Map.of(), plan.options(), Set.of(), List.of(), List.of(), problem)
                : new Inspection(
                        columns,
                        mapping.preset().title(),
                        mapping.columnNames(),
                        mapping.options(),
                        Stream.of(Field.values()).filter(mapping::isIncluded).collect(Collectors.toSet()),
                        mapping.missing(),
                        List.copyOf(preview),
                        problem);
    }
}
