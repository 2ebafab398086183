package dev.plumbline.app.answers;

/** What a customer asks about their own account, other than whether the usage page is right. */
public enum Question {
    /** "My balance is wrong." */
    BALANCE,
    /** "Why did my bill jump?" */
    BILL_CHANGE,
    /** "I was cut off too early." */
    CUT_OFF,
    /** "My day differs from yours." */
    LOCAL_DAYS
}
