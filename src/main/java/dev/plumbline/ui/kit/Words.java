package dev.plumbline.ui.kit;

import java.text.MessageFormat;
import java.util.Locale;
import java.util.ResourceBundle;

/** The text of one package, from the {@code words.properties} beside its classes. */
public final class Words {

    static final Words KIT = of(Words.class);

    private final ResourceBundle bundle;

    private Words(ResourceBundle bundle) {
        this.bundle = bundle;
    }

    public static Words of(Class<?> member) {
        return new Words(ResourceBundle.getBundle(member.getPackageName() + ".words", Locale.ROOT));
    }

    /** Fills a {@link MessageFormat} pattern. An apostrophe in it is plain text, and needs no doubling. */
    public String get(String key, Object... values) {
        return new MessageFormat(bundle.getString(key).replace('\'', '’'), Locale.ENGLISH).format(values);
    }

    /** The text whose key is the prefix, a dot and the constant's name. */
    public String name(String prefix, Enum<?> constant) {
        return get(prefix + "." + constant.name());
    }

    ResourceBundle bundle() {
        return bundle;
    }
}
