package dev.sluice.cobol;

/** What a copybook leaves open. Its placeholder stands in the feed, which cannot be used until that is replaced. */
enum Question {
    COLUMN("CHOOSE_A_COLUMN", "replace each %s and its value, or delete the alternatives that you do not need"),
    FLOAT_FORM(
            "CHOOSE_IBM_OR_IEEE_FLOAT",
            "COMP-1 and COMP-2 may be IBM's hexadecimal floating point, as on z/OS, or IEEE's. Import again with"
                    + " --floats ibm or --floats ieee, or replace each %s with ibm-float or ieee-float"),
    BYTE_ORDER(
            "CHOOSE_A_BYTE_ORDER",
            "binary fields may have either byte order (%s). Import again with --big-endian all, as on z/OS,"
                    + " --big-endian comp if only COMP and COMP-4 are, as with Micro Focus or GnuCOBOL on x86,"
                    + " or --big-endian none"),
    PADDING(
            "CHOOSE_TRUE_OR_FALSE",
            "unused items of an OCCURS may keep their space, or the fields after them move up, as with IBM's compiler."
                    + " Import again with --padded true if they keep it or --padded false, or replace each %s");

    final String placeholder;
    private final String advice;

    Question(String placeholder, String advice) {
        this.placeholder = placeholder;
        this.advice = advice;
    }

    String advice() {
        return advice.formatted(placeholder);
    }

    boolean isOpenIn(String yaml) {
        return yaml.lines().anyMatch(line -> !line.startsWith("#") && line.contains(placeholder));
    }
}
