package org.retigraph.pipeline.input.fetch;

import java.io.IOException;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import org.retigraph.pipeline.util.Digest;

/**
 * A file to fetch, and the digest that it must have.
 *
 * @param expected in hexadecimal
 * @param mostBytes a server that sends more is cut off
 */
public record Download(URI address, Check check, String expected, long mostBytes) {
  /** How the publisher states a file's digest. */
  public enum Check {
    MD5,
    SHA256,
    /** SHA-1 of "blob", the length, a NUL and the bytes. */
    GIT_BLOB
  }

  public String fileName() {
    return address.getPath().substring(address.getPath().lastIndexOf('/') + 1);
  }

  /** In words, such as "MD5 is d53e...". */
  String checksum() {
    return switch (check) {
          case MD5 -> "MD5";
          case SHA256 -> "SHA-256";
          case GIT_BLOB -> "'git hash-object'";
        }
        + " is "
        + expected;
  }

  boolean matches(Path file) throws IOException {
    MessageDigest digest =
        Digest.algorithm(
            switch (check) {
              case MD5 -> "MD5";
              case SHA256 -> "SHA-256";
              case GIT_BLOB -> "SHA-1";
            });
    if (check == Check.GIT_BLOB) {
      digest.update(("blob " + Files.size(file) + "\0").getBytes(StandardCharsets.US_ASCII));
    }
    return Digest.ofFile(file, digest).equals(expected);
  }
}
