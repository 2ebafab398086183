package dev.plumbline.cli;

import com.fasterxml.jackson.core.SerializableString;
import com.fasterxml.jackson.core.io.CharacterEscapes;
import com.fasterxml.jackson.core.io.SerializedString;
import dev.plumbline.app.tables.TextTable;
import org.jspecify.annotations.Nullable;

/** JSON requires escapes only below U+0020. This also escapes the later characters that a terminal would obey. */
final class ControlEscapes extends CharacterEscapes {

    private static final long serialVersionUID = 1;
    private static final int DELETE = 0x7F;

    @Override
    public int[] getEscapeCodesForAscii() {
        int[] codes = standardAsciiEscapesForJSON();
        codes[DELETE] = ESCAPE_STANDARD;
        return codes;
    }

    @Override
    public @Nullable SerializableString getEscapeSequence(int character) {
        String text = Character.toString(character);
        return TextTable.harmless(text).equals(text) ? null : new SerializedString("\\u%04X".formatted(character));
    }
}
