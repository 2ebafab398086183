package dev.plumbline.ui.account;

/** One of the tabs under the chart. It loads only while it is the one in view. */
interface AccountTab {

    /** Another account or period, or the first look at this one. */
    default void show(AccountModel.Subject subject) {}

    default void refresh() {}
}
