package dev.plumbline.app.answers;

import static org.assertj.core.api.Assertions.assertThat;

import dev.plumbline.app.accounts.Reply;
import dev.plumbline.app.text.Words;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class LetterTest {
    static final Words ENGLISH = Words.of(Letter.class, Reply.ENGLISH.locale());

    /** A sentence that a language lacks would silently be the English one. */
    @ParameterizedTest
    @EnumSource(value = Reply.class, names = "ENGLISH", mode = EnumSource.Mode.EXCLUDE)
    void everyLanguageHasEverySentenceWithTheSameValues(Reply language) {
        Words words = Words.of(Letter.class, language.locale());
        for (String key : ENGLISH.bundle().keySet()) {
            String pattern = words.bundle().getString(key);
            assertThat(values(pattern))
                    .as(key)
                    .isEqualTo(values(ENGLISH.bundle().getString(key)));
            assertThat(words.get(key, 2, 2, 2, 2, 2)).as(key).doesNotContain("{");
            if (!List.of("kind.plain", "days.line").contains(key)) {
                assertThat(pattern).as(key).isNotEqualTo(ENGLISH.bundle().getString(key));
            }
        }
    }

    static List<String> values(String pattern) {
        return Pattern.compile("\\{\\d")
                .matcher(pattern)
                .results()
                .map(MatchResult::group)
                .sorted()
                .toList();
    }
}
