package dev.plumbline.app.text;

import java.text.MessageFormat;
import java.util.Locale;
import java.util.ResourceBundle;

/** Text for people, from a resource bundle. It is in the language asked for, or English, whatever the machine's. */
public record Words(ResourceBundle bundle, Locale locale) {

    /** The bundle that is named like the class. */
    public static Words of(Class<?> owner) {
        return of(owner, Locale.ENGLISH);
    }

    public static Words of(Class<?> owner, Locale locale) {
        return load(owner.getName(), locale);
    }

    /** The {@code words.properties} that the classes and FXML of a package share. */
    public static Words beside(Class<?> member) {
        return load(member.getPackageName() + ".words", Locale.ENGLISH);
    }

    private static Words load(String name, Locale locale) {
        var noFallback = ResourceBundle.Control.getNoFallbackControl(ResourceBundle.Control.FORMAT_PROPERTIES);
        return new Words(ResourceBundle.getBundle(name, locale, noFallback), locale);
    }

    /** Fills a {@link MessageFormat} pattern. An apostrophe in it is plain text, and needs no doubling. */
    public String get(String key, Object... values) {
        return new MessageFormat(bundle.getString(key).replace('\'', '’'), locale).format(values);
    }

    /** The text whose key is the prefix, a dot and the constant's name. */
    public String name(String prefix, Enum<?> constant) {
        return get(prefix + "." + constant.name());
    }
}
