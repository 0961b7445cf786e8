package org.retigraph.extractors.checkpoint;

import java.io.IOException;
import java.math.BigInteger;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Reads a Python pickle of protocol 2 to 4 as plain data. Unlike a general unpickler it has no
 * constructors at all, so nothing that a file names is ever looked up or run. Whole numbers become
 * {@code Long}, text {@code String}, and containers and objects {@link Pickled} values.
 */
final class Unpickler {
  /** Bounds the memory that a hostile file can claim; a large checkpoint has some 100,000. */
  private static final int MOST_INSTRUCTIONS = 2_000_000;

  private static final int STOP = '.';

  private final ByteBuffer input;
  private final List<Object> stack = new ArrayList<>();
  private final Deque<Integer> marks = new ArrayDeque<>();
  private final Map<Integer, Object> memo = new HashMap<>();
  private final List<Pickled.Persistent> references = new ArrayList<>();

  /** Reads from the position of a little-endian buffer, and moves it on. */
  Unpickler(ByteBuffer input) {
    this.input = input;
  }

  /** Every reference to outside data that {@link #read} met. */
  List<Pickled.Persistent> references() {
    return references;
  }

  Object read() throws IOException {
    try {
      for (int count = 0; count < MOST_INSTRUCTIONS; count++) {
        int code = unsignedByte();
        if (code == STOP) {
          return pop();
        }
        execute(code);
      }
    } catch (BufferUnderflowException e) {
      throw new IOException("it ends too early", e);
    }
    throw new IOException("its index is far too long");
  }

  /** The comments give the instructions' names in Python's pickletools. */
  private void execute(int code) throws IOException {
    switch (code) {
      case 0x80 -> input.get(); // PROTO
      case 0x95 -> input.getLong(); // FRAME
      case '(' -> marks.push(stack.size()); // MARK
      case '0', 'b' -> pop(); // POP; BUILD, whose state we drop
      case '1' -> popToMark(); // POP_MARK
      case 'q' -> memo.put(unsignedByte(), top()); // BINPUT
      case 'r' -> memo.put(input.getInt(), top()); // LONG_BINPUT
      case 0x94 -> memo.put(memo.size(), top()); // MEMOIZE
      case 'a' -> append(pop(1)); // APPEND
      case 'e', 0x90 -> append(popToMark()); // APPENDS, ADDITEMS
      case 's' -> setItems(pop(2)); // SETITEM
      case 'u' -> setItems(popToMark()); // SETITEMS
      default -> stack.add(value(code));
    }
  }

  private Object value(int code) throws IOException {
    return switch (code) {
      case 'N' -> new Pickled.None(); // NONE
      case 0x88, 0x89 -> code == 0x88; // NEWTRUE, NEWFALSE
      case 'K' -> (long) unsignedByte(); // BININT1
      case 'M' -> (long) Short.toUnsignedInt(input.getShort()); // BININT2
      case 'J' -> (long) input.getInt(); // BININT
      case 0x8a -> wholeNumber(bytes(unsignedByte())); // LONG1
      case 'G' -> Double.longBitsToDouble(Long.reverseBytes(input.getLong())); // BINFLOAT
      case 'X', 'T' -> text(input.getInt()); // BINUNICODE, BINSTRING
      case 0x8c, 'U' -> text(unsignedByte()); // SHORT_BINUNICODE, SHORT_BINSTRING
      case 'B' -> bytes(input.getInt()); // BINBYTES
      case 'C' -> bytes(unsignedByte()); // SHORT_BINBYTES
      case ']', ')', 0x8f -> new Pickled.Sequence(new ArrayList<>()); // EMPTY_LIST, _TUPLE, _SET
      case 't', 0x91 -> new Pickled.Sequence(popToMark()); // TUPLE, FROZENSET
      case 0x85, 0x86, 0x87 -> new Pickled.Sequence(pop(code - 0x84)); // TUPLE1 to TUPLE3
      case '}' -> new Pickled.Dict(); // EMPTY_DICT
      case 'h' -> recall(unsignedByte()); // BINGET
      case 'j' -> recall(input.getInt()); // LONG_BINGET
      case 'c' -> new Pickled.Name(line() + "." + line()); // GLOBAL
      case 0x93 -> name(pop(2)); // STACK_GLOBAL
      case 'R', 0x81 -> call(pop(2)); // REDUCE, NEWOBJ
      case 0x92 -> call(pop(3)); // NEWOBJ_EX
      case 'Q' -> reference(pop()); // BINPERSID
      default -> throw new IOException("it has the unknown pickle instruction " + code);
    };
  }

  private static Pickled.Name name(List<Object> parts) throws IOException {
    String module = Pickled.as(String.class, parts.get(0));
    String name = Pickled.as(String.class, parts.get(1));
    // Both can come from the memo, so joining long ones again and again would fill the heap.
    if (module.length() + name.length() > 256) {
      throw new IOException("it has a class name that is far too long");
    }
    return new Pickled.Name(module + "." + name);
  }

  private static Pickled.Call call(List<Object> parts) {
    return new Pickled.Call(parts.get(0), parts.get(1), new Pickled.Dict());
  }

  private Pickled.Persistent reference(Object id) {
    Pickled.Persistent reference = new Pickled.Persistent(id);
    references.add(reference);
    return reference;
  }

  private void append(List<Object> items) throws IOException {
    // Other targets are objects of list-like classes, which hold nothing that we read.
    if (top() instanceof Pickled.Sequence sequence) {
      sequence.items().addAll(items);
    }
  }

  private void setItems(List<Object> keysAndValues) throws IOException {
    Map<String, Object> entries = Pickled.entriesOf(top());
    for (int i = 0; i + 1 < keysAndValues.size(); i += 2) {
      if (keysAndValues.get(i) instanceof String key) {
        entries.put(key, keysAndValues.get(i + 1));
      }
    }
  }

  private Object recall(int key) throws IOException {
    Object value = memo.get(key);
    if (value == null) {
      throw new IOException("it refers to a value that it never defined");
    }
    return value;
  }

  private Object top() throws IOException {
    Object value = pop();
    stack.add(value);
    return value;
  }

  private Object pop() throws IOException {
    return pop(1).get(0);
  }

  private List<Object> popToMark() throws IOException {
    return pop(marks.isEmpty() ? -1 : stack.size() - marks.pop());
  }

  /** The top values, deepest first. */
  private List<Object> pop(int count) throws IOException {
    if (count < 0 || count > stack.size()) {
      throw new IOException("its pickle instructions do not fit together");
    }
    List<Object> top = stack.subList(stack.size() - count, stack.size());
    List<Object> values = new ArrayList<>(top);
    top.clear();
    return values;
  }

  private int unsignedByte() {
    return Byte.toUnsignedInt(input.get());
  }

  private byte[] bytes(int count) throws IOException {
    if (count < 0 || count > input.remaining()) {
      throw new IOException("it ends too early");
    }
    byte[] bytes = new byte[count];
    input.get(bytes);
    return bytes;
  }

  private String text(int count) throws IOException {
    return new String(bytes(count), StandardCharsets.UTF_8);
  }

  private String line() {
    StringBuilder line = new StringBuilder();
    for (int next = unsignedByte(); next != '\n'; next = unsignedByte()) {
      line.append((char) next);
    }
    return line.toString();
  }

  /** From little-endian two's complement; a {@code BigInteger} only if no {@code Long} holds it. */
  private static Object wholeNumber(byte[] bytes) {
    if (bytes.length == 0) {
      return 0L;
    }
    byte[] reversed = new byte[bytes.length];
    for (int i = 0; i < bytes.length; i++) {
      reversed[i] = bytes[bytes.length - 1 - i];
    }
    BigInteger value = new BigInteger(reversed);
    return value.bitLength() < Long.SIZE ? (Object) value.longValue() : value;
  }
}
