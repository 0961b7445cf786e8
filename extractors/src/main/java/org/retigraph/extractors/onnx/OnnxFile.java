package org.retigraph.extractors.onnx;

import com.google.protobuf.UnsafeByteOperations;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.retigraph.extractors.InputException;

/**
 * What ONNX Runtime does not tell of a file: its inner layers, and the files that hold its weights.
 * A layer is any value that a node of the graph gives. The fields' numbers are those of onnx.proto.
 */
final class OnnxFile {
  private static final int MODEL_GRAPH = 7;
  private static final int GRAPH_NODE = 1;
  private static final int GRAPH_INITIALIZER = 5;
  private static final int GRAPH_INPUT = 11;
  private static final int GRAPH_OUTPUT = 12;
  private static final int GRAPH_VALUE_INFO = 13;
  private static final int NODE_INPUT = 1;
  private static final int NODE_OUTPUT = 2;
  private static final int NODE_OPERATION = 4;
  private static final int NODE_ATTRIBUTE = 5;
  private static final int NODE_METADATA = 9;
  private static final int ATTRIBUTE_TENSOR = 5;
  private static final int ATTRIBUTE_GRAPH = 6;
  private static final int TENSOR_NAME = 8;
  private static final int TENSOR_EXTERNAL_DATA = 13;
  private static final int VALUE_NAME = 1;
  private static final int VALUE_TYPE = 2;
  private static final int TYPE_TENSOR = 1;
  private static final int TENSOR_TYPE_SHAPE = 2;
  private static final int SHAPE_DIMENSION = 1;
  private static final int DIMENSION_VALUE = 1;
  private static final int ENTRY_KEY = 1;
  private static final int ENTRY_VALUE = 2;

  private final Path path;
  private final Message model;
  private final Message graph;

  private OnnxFile(Path path, Message model) {
    this.path = path;
    this.model = model;
    graph = model.message(MODEL_GRAPH);
  }

  /**
   * Answers one question about a file. It is read as it is asked, so any part may prove damaged.
   */
  static <T> T read(Path path, Function<OnnxFile, T> question) {
    InputException.requireFile(path);
    try (FileChannel channel = FileChannel.open(path)) {
      if (channel.size() > Integer.MAX_VALUE) {
        throw new IOException("ONNX files end at 2 GB");
      }
      OnnxFile file =
          new OnnxFile(
              path,
              Message.parse(
                  UnsafeByteOperations.unsafeWrap(
                      channel.map(FileChannel.MapMode.READ_ONLY, 0, channel.size()))));
      if (file.outputs().isEmpty()) {
        throw new IOException("it has no outputs");
      }
      return question.apply(file);
    } catch (IOException | UncheckedIOException e) {
      throw new InputException(
          path
              + " is not an ONNX network, or is damaged. Save one with"
              + " torch.onnx.export(net.eval(), (example,), FILE); a file of torch.jit is for the"
              + " extractor torchscript.",
          e);
    }
  }

  List<String> outputs() {
    return graph.messages(GRAPH_OUTPUT).map(value -> value.text(VALUE_NAME)).toList();
  }

  /** The one input. Old files list their weights as inputs too. */
  private Message input() {
    Set<String> weights =
        graph.messages(GRAPH_INITIALIZER).map(t -> t.text(TENSOR_NAME)).collect(Collectors.toSet());
    List<Message> inputs =
        graph.messages(GRAPH_INPUT).filter(v -> !weights.contains(v.text(VALUE_NAME))).toList();
    if (inputs.size() != 1) {
      throw new InputException(
          path
              + " has the inputs "
              + inputs.stream().map(value -> value.text(VALUE_NAME)).toList()
              + ". Export it with one input, for the frames.");
    }
    return inputs.get(0);
  }

  /** The sizes of the input's axes; one that is not above 0 is dynamic. */
  long[] inputShape() {
    return shapeOf(input());
  }

  private static long[] shapeOf(Message value) {
    return value
        .message(VALUE_TYPE)
        .message(TYPE_TENSOR)
        .message(TENSOR_TYPE_SHAPE)
        .messages(SHAPE_DIMENSION)
        .mapToLong(dimension -> dimension.number(DIMENSION_VALUE))
        .toArray();
  }

  /** Such as (1, 3, ?, ?), where ? is a dynamic axis. */
  static String format(long[] shape) {
    return Arrays.stream(shape)
        .mapToObj(side -> side > 0 ? Long.toString(side) : "?")
        .collect(Collectors.joining(", ", "(", ")"));
  }

  /** The files beside this one that hold its weights. */
  List<Path> dataFiles() {
    Path folder = path.toAbsolutePath().normalize().resolveSibling("");
    List<Path> files =
        tensors(graph)
            .flatMap(tensor -> entries(tensor, TENSOR_EXTERNAL_DATA, "location"))
            .distinct()
            .map(name -> folder.resolve(name).normalize())
            .toList();
    for (Path file : files) {
      if (!file.startsWith(folder)) {
        throw new InputException(
            path + " names weights outside its own folder, in " + file + ". Export it again.");
      }
      if (!Files.isRegularFile(file)) {
        throw new InputException(
            path + " keeps its weights in " + file + ", which is missing. Copy both together.");
      }
    }
    return files;
  }

  private static Stream<Message> tensors(Message graph) {
    return Stream.concat(
        graph.messages(GRAPH_INITIALIZER),
        graph
            .messages(GRAPH_NODE)
            .flatMap(node -> node.messages(NODE_ATTRIBUTE))
            .flatMap(
                attribute ->
                    Stream.concat(
                        attribute.messages(ATTRIBUTE_TENSOR),
                        attribute.messages(ATTRIBUTE_GRAPH).flatMap(OnnxFile::tensors))));
  }

  private static Stream<String> entries(Message message, int field, String key) {
    return message
        .messages(field)
        .filter(entry -> entry.text(ENTRY_KEY).equals(key))
        .map(entry -> entry.text(ENTRY_VALUE));
  }

  /** The whole network, as ONNX Runtime loads it. */
  byte[] whole() {
    return model.fields().toByteArray();
  }

  /** The network that ends at a layer. ONNX lists each node after all those that it reads. */
  byte[] upTo(String layer) {
    List<Message> nodes = graph.messages(GRAPH_NODE).toList();
    for (int last = 0; last < nodes.size(); last++) {
      if (nodes.get(last).texts(NODE_OUTPUT).contains(layer)) {
        Message cut =
            graph
                .with(GRAPH_NODE, nodes.subList(0, last + 1))
                .with(GRAPH_OUTPUT, List.of(Message.EMPTY.with(VALUE_NAME, layer)));
        return model.with(MODEL_GRAPH, List.of(cut)).fields().toByteArray();
      }
    }
    throw new InputException(
        path
            + " has no layer '"
            + layer
            + "'. Set onnx.output to a name in the first column:\n"
            + String.join("\n", layers(nodes)));
  }

  /** A line for each layer that depends on the frames' values, and not only on their shape. */
  private List<String> layers(List<Message> nodes) {
    Map<String, long[]> shapes = new HashMap<>();
    Stream.concat(graph.messages(GRAPH_VALUE_INFO), graph.messages(GRAPH_OUTPUT))
        .forEach(value -> shapes.put(value.text(VALUE_NAME), shapeOf(value)));
    Set<String> reached = new HashSet<>(Set.of(input().text(VALUE_NAME)));
    List<String> lines = new ArrayList<>();
    for (Message node : nodes) {
      String operation = node.text(NODE_OPERATION);
      // A branch or a loop reads values that are not among its inputs.
      boolean reads =
          Set.of("If", "Loop").contains(operation)
              || !Collections.disjoint(reached, node.texts(NODE_INPUT));
      for (String name : node.texts(NODE_OUTPUT)) {
        if (reads && !operation.equals("Shape") && !name.isEmpty() && reached.add(name)) {
          long[] shape = shapes.getOrDefault(name, new long[0]);
          lines.add(
              "  %-24s %-20s %-22s %s"
                  .formatted(name, operation, shape.length == 0 ? "" : format(shape), module(node))
                  .stripTrailing());
        }
      }
    }
    return lines;
  }

  /** PyTorch notes a node's modules, outermost first, as {@code ['', 'a', 'a.b', 'node']}. */
  private static String module(Message node) {
    return entries(node, NODE_METADATA, "pkg.torch.onnx.name_scopes")
        .map(scopes -> scopes.split("'", -1))
        .filter(parts -> parts.length >= 5)
        .map(parts -> parts[parts.length - 4])
        .findFirst()
        .orElse("");
  }
}
