package org.retigraph.pipeline.util;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.DigestInputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.retigraph.extractors.InputException;

/** SHA-256 over a sequence of values, each framed by its length so that none can run together. */
public final class Digest {
  private final MessageDigest sha = algorithm("SHA-256");

  public static MessageDigest algorithm(String name) {
    try {
      return MessageDigest.getInstance(name);
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("every Java platform has " + name, e);
    }
  }

  /** A file's digest in hexadecimal, as {@code sha256sum} and its kin print it. */
  public static String ofFile(Path file, MessageDigest digest) {
    try (InputStream in = new DigestInputStream(Files.newInputStream(file), digest)) {
      in.transferTo(OutputStream.nullOutputStream());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return HexFormat.of().formatHex(digest.digest());
  }

  /** A file's SHA-256; a folder's covers the files directly in it. */
  public static String ofInput(Path input) {
    if (!Files.isDirectory(input)) {
      if (!Files.exists(input)) {
        InputException.requireFile(input);
      }
      return ofFile(input, algorithm("SHA-256"));
    }
    try (Stream<Path> entries = Files.list(input)) {
      Digest digest = new Digest();
      entries
          .filter(Files::isRegularFile)
          .sorted()
          .forEach(file -> digest.add(file.getFileName().toString(), ofInput(file)));
      return digest.hex();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public Digest add(String... texts) {
    Arrays.stream(texts).forEach(text -> add(text.getBytes(StandardCharsets.UTF_8)));
    return this;
  }

  public Digest add(byte[] bytes) {
    return add(ByteBuffer.wrap(bytes));
  }

  /** Adds the bytes that remain, and leaves the buffer as it is. */
  public Digest add(ByteBuffer bytes) {
    sha.update(ByteBuffer.allocate(Integer.BYTES).putInt(bytes.remaining()).array());
    sha.update(bytes.duplicate());
    return this;
  }

  public Digest add(long number) {
    return add(Long.toString(number));
  }

  public Digest add(int[] values) {
    return filled(Integer.BYTES * values.length, buffer -> buffer.asIntBuffer().put(values));
  }

  public Digest add(double[] values) {
    return filled(Double.BYTES * values.length, buffer -> buffer.asDoubleBuffer().put(values));
  }

  private Digest filled(int bytes, Consumer<ByteBuffer> fill) {
    ByteBuffer buffer = ByteBuffer.allocate(bytes).order(ByteOrder.LITTLE_ENDIAN);
    fill.accept(buffer);
    return add(buffer.array());
  }

  /** Ends the sequence. */
  public String hex() {
    return HexFormat.of().formatHex(sha.digest());
  }

  /** A seed for one purpose, unrelated to those for other purposes or to neighbouring seeds. */
  public static long seed(long seed, String purpose, int number) {
    return HexFormat.fromHexDigitsToLong(
        new Digest().add(seed).add(purpose).add(number).hex(), 0, 16);
  }
}
