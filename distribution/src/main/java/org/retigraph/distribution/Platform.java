package org.retigraph.distribution;

import java.util.Locale;
import java.util.regex.Pattern;

/**
 * A system and a processor. Every library names the two in the folders of its native code, each in
 * a spelling of its own, as in {@code linux/amd64} and {@code linux-x86-64}.
 */
enum Platform {
  LINUX_X86_64(Spellings.LINUX, Spellings.X86_64),
  LINUX_ARM64(Spellings.LINUX, Spellings.ARM64),
  MACOSX_ARM64(Spellings.MACOS, Spellings.ARM64),
  WINDOWS_X86_64(Spellings.WINDOWS, Spellings.X86_64);

  /** Shared libraries, and the debugging symbols that come with some. */
  private static final Pattern NATIVE_CODE =
      Pattern.compile("\\.(so(\\.\\d+)*|a|dll|pdb|dylib|jnilib)$|\\.dSYM/");

  private static final Pattern ANY_SYSTEM =
      folder(
          String.join("|", Spellings.LINUX, Spellings.MACOS, Spellings.WINDOWS, Spellings.OTHERS));

  private final Pattern own;

  Platform(String system, String processor) {
    own = folder("(" + system + ")[-/](" + processor + ")");
  }

  /** From JavaCPP's name for it, such as {@code linux-x86_64}. */
  static Platform named(String name) {
    return valueOf(name.replace('-', '_').toUpperCase(Locale.ROOT));
  }

  /** Whether an entry of a jar is anything but native code for another platform. */
  boolean needs(String entry) {
    return !NATIVE_CODE.matcher(entry).find()
        || !ANY_SYSTEM.matcher(entry).find()
        || own.matcher(entry).find();
  }

  private static Pattern folder(String words) {
    return Pattern.compile("(^|[-/])(" + words + ")[-/]", Pattern.CASE_INSENSITIVE);
  }

  private static final class Spellings {
    static final String LINUX = "linux";
    static final String MACOS = "macosx?|osx|darwin";
    static final String WINDOWS = "win(dows|32)?";
    static final String OTHERS = "[a-z]+bsd|aix|sunos|solaris|android";
    static final String X86_64 = "x86[-_]64|x64|amd64";
    static final String ARM64 = "aarch64|arm64|armv8";

    private Spellings() {}
  }
}
