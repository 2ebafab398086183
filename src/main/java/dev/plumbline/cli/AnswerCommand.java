package dev.plumbline.cli;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.plumbline.app.accounts.Reply;
import dev.plumbline.app.answers.Answer;
import dev.plumbline.app.answers.Answers;
import dev.plumbline.app.answers.BillChange;
import dev.plumbline.app.answers.ChangePart;
import dev.plumbline.app.answers.CutOff;
import dev.plumbline.app.answers.LocalDays;
import dev.plumbline.app.answers.Statement;
import dev.plumbline.app.answers.TimeZones;
import dev.plumbline.app.tables.Column;
import dev.plumbline.app.tables.Json;
import dev.plumbline.app.tables.Sheet;
import java.io.IOException;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.YearMonth;
import java.time.format.DateTimeParseException;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** A command that answers one of a customer's questions about their account. */
abstract class AnswerCommand<A extends Answer> implements Command {
    @Parameters(paramLabel = "ACCOUNT", description = "The account's id.")
    String account = "";

    @Option(
            names = "--reply",
            paramLabel = "LANGUAGE",
            description = "Print a reply for the customer instead: english, spanish, italian, dutch or croatian.")
    private @Nullable Reply reply;

    @Option(
            names = "--export",
            paramLabel = "FILE",
            description = "Also write the answer as .xlsx, or its table as .csv.")
    private @Nullable Path export;

    @Mixin
    private Overwriting overwriting;

    private final List<Column<A>> fields;
    private final String shown;

    /** {@code shown} has the keys of the main table's columns that fit a terminal. */
    AnswerCommand(List<Column<A>> fields, String shown) {
        this.fields = fields;
        this.shown = shown;
    }

    abstract A ask(Answers answers);

    @Override
    public int run(Context context) {
        Answers answers = context.session().get(Answers.class);
        Output output = context.output();
        return answers.atOneInstant(() -> {
            A answer = ask(answers);
            Sheet<?> table = answer.tables().get(0);
            if (export != null) {
                overwriting.check(export, table.columns());
                answers.export(() -> answer, export, rows -> {});
                context.tell("Wrote " + export + ".");
            }
            output.parts(table, json -> write(answer, json), () -> print(answer, output));
            return Plumbline.FINE;
        });
    }

    private void print(A answer, Output output) {
        if (reply != null) {
            answer.reply(reply).lines().forEach(output::line);
            return;
        }
        output.line(answer.account().name() + " (" + answer.account().id() + "), " + answer.period());
        output.line("");
        output.line(answer.headline());
        answer.details().forEach(detail -> output.line("- " + detail));
        output.line("");
        answer.figures()
                .forEach(figure ->
                        output.line(figure.label() + ": " + answer.account().money(figure.amount())));
        output.line("");
        output.section(answer.tables().get(0), shown);
    }

    private void write(A answer, JsonGenerator json) throws IOException {
        Json.writeFields(Answer.COLUMNS, answer, json);
        Json.writeFields(fields, answer, json);
        Output.texts(json, "details", answer.details());
        writeMore(answer, json);
        for (Sheet<?> table : answer.tables()) {
            Output.field(json, table.name().toLowerCase(Locale.ROOT), table);
        }
        if (reply != null) {
            json.writeStringField("reply", answer.reply(reply));
        }
    }

    void writeMore(A answer, JsonGenerator json) throws IOException {}

    @CommandLine.Command(
            name = "statement",
            description = "Show an account's opening balance, movements and closing balance.")
    static final class OfBalance extends AnswerCommand<Statement> {
        @Mixin
        private Period period;

        OfBalance() {
            super(Statement.FIELDS, "day kind correction entry entries amount balance");
        }

        @Override
        Statement ask(Answers answers) {
            return answers.statement(account, period.days());
        }
    }

    @CommandLine.Command(
            name = "bill-change",
            description = "Explain an account's usage against the previous period's.")
    static final class OfBillChange extends AnswerCommand<BillChange> {
        @Mixin
        private Period period;

        OfBillChange() {
            super(BillChange.FIELDS, "by label previous current change volume price mix");
        }

        @Override
        BillChange ask(Answers answers) {
            return answers.billChange(account, period.days());
        }

        @Override
        void writeMore(BillChange answer, JsonGenerator json) throws IOException {
            Optional<ChangePart> cause = answer.largestCause();
            if (cause.isEmpty()) {
                json.writeNullField("largestCause");
                return;
            }
            json.writeObjectFieldStart("largestCause");
            Json.writeFields(ChangePart.COLUMNS, cause.get(), json);
            json.writeEndObject();
        }
    }

    @CommandLine.Command(
            name = "cut-off",
            description = "Tell when, and by which call, an account reached its monthly cap.")
    static final class OfCutOff extends AnswerCommand<CutOff> {
        @Option(
                names = "--month",
                paramLabel = "MONTH",
                required = true,
                converter = MonthText.class,
                description = "The UTC month, as 2026-09.")
        private YearMonth month = YearMonth.from(LocalDate.EPOCH);

        OfCutOff() {
            super(CutOff.FIELDS, "from cap calls usage total left reachedBy");
        }

        @Override
        CutOff ask(Answers answers) {
            return answers.cutOff(account, month);
        }
    }

    @CommandLine.Command(
            name = "days",
            description = "Show an account's usage by the days of a time zone, beside UTC days.")
    static final class OfLocalDays extends AnswerCommand<LocalDays> {
        @Mixin
        private Period period;

        @Option(
                names = "--zone",
                paramLabel = "ZONE",
                required = true,
                description = "Such as Asia/Tokyo, Tokyo or UTC+9.")
        private String zone = "";

        OfLocalDays() {
            super(LocalDays.FIELDS, "day local utc difference page");
        }

        @Override
        LocalDays ask(Answers answers) {
            return answers.localDays(account, period.days(), TimeZones.parse(zone));
        }
    }

    static final class MonthText implements CommandLine.ITypeConverter<YearMonth> {
        @Override
        public YearMonth convert(String text) {
            try {
                return YearMonth.parse(text);
            } catch (DateTimeParseException notAMonth) {
                throw new CommandLine.TypeConversionException("'" + text + "' is not a month such as 2026-09");
            }
        }
    }
}
