package org.retigraph.extractors.onnx;

import com.google.protobuf.ByteString;
import com.google.protobuf.CodedInputStream;
import com.google.protobuf.UnknownFieldSet;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.stream.Stream;

/**
 * A message of Protocol Buffers, read by its fields' numbers. ONNX publishes no Java classes for
 * its schema, and few of its fields are needed. Nested bytes are views, so weights are not copied.
 */
record Message(UnknownFieldSet fields) {
  static final Message EMPTY = new Message(UnknownFieldSet.getDefaultInstance());

  /** Throws {@link UncheckedIOException} if the bytes are no message. */
  static Message parse(ByteString bytes) {
    CodedInputStream in = bytes.newCodedInput();
    in.enableAliasing(true);
    try {
      return new Message(UnknownFieldSet.parseFrom(in));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  Stream<Message> messages(int field) {
    return fields.getField(field).getLengthDelimitedList().stream().map(Message::parse);
  }

  /** A field that does not repeat; one that is absent is empty. */
  Message message(int field) {
    return messages(field).findFirst().orElse(EMPTY);
  }

  List<String> texts(int field) {
    return fields.getField(field).getLengthDelimitedList().stream()
        .map(ByteString::toStringUtf8)
        .toList();
  }

  String text(int field) {
    return texts(field).stream().findFirst().orElse("");
  }

  /** 0 if it is absent. */
  long number(int field) {
    return fields.getField(field).getVarintList().stream().findFirst().orElse(0L);
  }

  Message with(int field, List<Message> messages) {
    return withBytes(field, messages.stream().map(message -> message.fields.toByteString()));
  }

  Message with(int field, String text) {
    return withBytes(field, Stream.of(ByteString.copyFromUtf8(text)));
  }

  private Message withBytes(int field, Stream<ByteString> values) {
    UnknownFieldSet.Field.Builder replaced = UnknownFieldSet.Field.newBuilder();
    values.forEach(replaced::addLengthDelimited);
    return new Message(fields.toBuilder().addField(field, replaced.build()).build());
  }
}
