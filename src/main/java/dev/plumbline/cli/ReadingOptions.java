package dev.plumbline.cli;

import dev.plumbline.app.imports.Option;
import dev.plumbline.app.imports.Options;
import dev.plumbline.app.text.Words;
import dev.plumbline.db.Problem;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** The options that say how a file is read: one for each {@link Option}, described in this class's resource bundle. */
final class ReadingOptions implements CommandLine.IModelTransformer {

    private static final Words WORDS = Words.of(ReadingOptions.class);

    @Override
    public CommandSpec transform(CommandSpec command) {
        for (Option option : Option.values()) {
            command.addOption(OptionSpec.builder("--" + option.key())
                    .paramLabel(WORDS.get(option + ".value"))
                    .description(WORDS.get(option.name()))
                    .type(option.hasSubject() ? String[].class : String.class)
                    .build());
        }
        return command;
    }

    static Options given(CommandSpec command) {
        Options all = Options.NONE;
        for (Option option : Option.values()) {
            for (String value : command.findOption("--" + option.key()).originalStringValues()) {
                all = switch (option) {
                    case IGNORE -> all.with(option, value, "yes");
                    case INCLUDED -> plus(all, option, value.contains("=") ? value : value + "=yes");
                    default -> option.hasSubject() ? plus(all, option, value) : all.with(option, value);
                };
            }
        }
        return all;
    }

    private static Options plus(Options before, Option option, String pair) {
        String[] parts = pair.split("=", 2);
        if (parts.length < 2) {
            throw Problem.badInput("--" + option.key() + " " + pair + " has no = before its value.");
        }
        Options more = before.with(option, parts[0], parts[1]);
        if (more.values().size() == before.values().size()) {
            throw Problem.badInput("--" + option.key() + " is given twice for " + parts[0] + ".");
        }
        return more;
    }
}
