package dev.plumbline.app.workspace;

/** The operating systems that differ in where files live and how PostgreSQL runs. */
enum Platform {
    LINUX,
    DARWIN,
    WINDOWS;

    static Platform current() {
        String name = System.getProperty("os.name");
        return name.startsWith("Windows") ? WINDOWS : name.startsWith("Mac") ? DARWIN : LINUX;
    }
}
