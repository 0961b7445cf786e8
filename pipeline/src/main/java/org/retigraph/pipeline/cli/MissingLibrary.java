package org.retigraph.pipeline.cli;

import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Turns the failure to load a native library into the name of the package to install. */
public final class MissingLibrary {
  /** How Linux and macOS name the library that another one needs. */
  private static final Pattern ABSENT =
      Pattern.compile(
          "(lib[\\w+.-]+\\.so[.\\d]*): cannot open shared object file|Library not loaded:"
              + " \\S*?(lib[\\w+.-]+\\.dylib)");

  private static final Pattern TOO_OLD =
      Pattern.compile("version .((?:GLIBC|GLIBCXX|CXXABI|GOMP)_[\\d.]+). not found");

  private static final Map<String, String> PACKAGES =
      Map.of(
          "libgomp", linux("libgomp1", "libgomp"),
          "libstdc++", linux("libstdc++6", "libstdc++"),
          "libgcc_s", linux("libgcc-s1", "libgcc"),
          "libz", linux("zlib1g", "zlib"),
          "libfreetype", linux("libfreetype6", "freetype"),
          "libfontconfig", linux("fontconfig", "fontconfig"),
          "libharfbuzz", linux("libharfbuzz0b", "harfbuzz"),
          "libomp", "libomp (Homebrew)");

  private MissingLibrary() {}

  /** The message for the user, if a native library is behind the failure or one of its causes. */
  public static Optional<String> advice(Throwable failure) {
    String complaints = complaints(failure);
    Matcher absent = ABSENT.matcher(complaints);
    if (absent.find()) {
      String file = Objects.requireNonNullElse(absent.group(1), absent.group(2));
      String name =
          PACKAGES.getOrDefault(
              file.substring(0, file.indexOf('.')),
              "that 'apt-file search " + file + "' or 'dnf provides " + file + "' names");
      return Optional.of(
          "The system library " + file + " is missing. Install the package " + name + ".");
    }
    Matcher old = TOO_OLD.matcher(complaints);
    if (old.find()) {
      return Optional.of(
          "This system's libraries are too old: they lack "
              + old.group(1)
              + ". Use Debian 12, Ubuntu 22.04 or a later system, perhaps in a container.");
    }
    if (complaints.contains("Can't find dependent libraries")) {
      return Optional.of(
          "A system library is missing. Install the Microsoft Visual C++ Redistributable (x64).");
    }
    // A wrapper of our own, such as an InputException, knows better than this what to say.
    if (failure instanceof LinkageError && !complaints.isEmpty()) {
      return Optional.of(
          "A native library could not be loaded ("
              + complaints.lines().findFirst().orElse("")
              + "). Use a Retigraph that was built on this platform, and install the system"
              + " libraries that docs/how-to/install.md lists.");
    }
    return Optional.empty();
  }

  /** A class that failed to start once remembers why only as text, so text is what is searched. */
  private static String complaints(Throwable failure) {
    Set<Throwable> seen = new HashSet<>();
    return Stream.iterate(failure, cause -> cause != null && seen.add(cause), Throwable::getCause)
        .map(Throwable::toString)
        .filter(text -> text.contains(UnsatisfiedLinkError.class.getName()))
        .collect(Collectors.joining("\n"));
  }

  private static String linux(String debian, String fedora) {
    return debian + " (Debian, Ubuntu) or " + fedora + " (Fedora)";
  }
}
