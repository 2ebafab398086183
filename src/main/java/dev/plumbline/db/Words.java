package dev.plumbline.db;

import java.text.MessageFormat;
import java.util.Locale;
import java.util.ResourceBundle;

/** The sentences of a class, from the resource bundle of the same name. */
public final class Words {

    private final ResourceBundle bundle;
    private final Locale locale;

    private Words(ResourceBundle bundle, Locale locale) {
        this.bundle = bundle;
        this.locale = locale;
    }

    /** In the staff's language, whatever the machine's. */
    public static Words of(Class<?> owner) {
        return of(owner, Locale.ENGLISH);
    }

    public static Words of(Class<?> owner, Locale locale) {
        var neverTheMachinesLanguage =
                ResourceBundle.Control.getNoFallbackControl(ResourceBundle.Control.FORMAT_PROPERTIES);
        return new Words(ResourceBundle.getBundle(owner.getName(), locale, neverTheMachinesLanguage), locale);
    }

    public String get(String key, Object... values) {
        return new MessageFormat(bundle.getString(key), locale).format(values);
    }
}
