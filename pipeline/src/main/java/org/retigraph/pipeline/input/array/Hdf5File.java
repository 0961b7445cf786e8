package org.retigraph.pipeline.input.array;

import io.jhdf.HdfFile;
import io.jhdf.ObjectHeader;
import io.jhdf.api.Attribute;
import io.jhdf.api.Dataset;
import io.jhdf.api.Group;
import io.jhdf.api.Link;
import io.jhdf.api.Node;
import io.jhdf.dataset.DatasetLoader;
import io.jhdf.dataset.DatasetReader;
import io.jhdf.links.SoftLink;
import io.jhdf.object.datatype.CompoundDataType;
import io.jhdf.object.datatype.CompoundDataType.CompoundDataMember;
import io.jhdf.object.datatype.DataType;
import io.jhdf.object.datatype.Reference;
import io.jhdf.object.datatype.StringData;
import io.jhdf.object.datatype.VariableLength;
import io.jhdf.object.message.DataLayoutMessage;
import io.jhdf.storage.HdfBackingStorage;
import java.lang.reflect.Array;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.IntFunction;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.retigraph.pipeline.util.io.Source;

/**
 * The variables of an HDF5 file, or of a MAT file of version 7.3, which is one. Only links to its
 * own datasets are followed. The file stays open for as long as any of its variables is in use.
 */
final class Hdf5File {
  private static final Pattern NUMERIC_CLASS = Pattern.compile("|double|single|logical|u?int\\d+");

  private final Path file;
  private final boolean matlab;
  private final HdfFile root;
  private final Set<Long> visited = new HashSet<>();
  private final List<Variable> variables = new ArrayList<>();

  private Hdf5File(Path file, boolean matlab) {
    this.file = file;
    this.matlab = matlab;
    root = new HdfFile(file);
  }

  static List<Variable> variables(Path file, boolean matlab, String wanted) {
    Hdf5File hdf = new Hdf5File(file, matlab);
    SizeLimits.requireStored(
        (double) hdf.root.getHdfBackingStorage().getSuperblock().getEndOfFileAddress(),
        hdf.root.size(),
        file);
    hdf.walk(hdf.root, "", wanted);
    return hdf.variables;
  }

  private void walk(Group group, String prefix, String wanted) {
    // A group can hold itself.
    if (!visited.add(group.getAddress())) {
      return;
    }
    for (Node node : new TreeMap<>(group.getChildren()).values()) {
      String name = prefix + node.getName();
      boolean onTheWay = ArrayFiles.isWithin(name, wanted) || ArrayFiles.isWithin(wanted, name);
      if (!onTheWay || (matlab && name.startsWith("#"))) {
        continue;
      }
      if (node instanceof Link link) {
        variables.addAll(
            target(link)
                .map(dataset -> variables(name, dataset))
                .orElseGet(
                    () -> List.of(new Variable.Other(name, "a link to " + link.getTargetPath()))));
      } else if (node instanceof Dataset dataset) {
        variables.addAll(variables(name, dataset));
      } else if (node instanceof Group inner) {
        if (inner.getAttribute("MATLAB_sparse") != null) {
          variables.add(sparse(name, inner));
        } else if (ArrayFiles.isWithin(name, wanted)
            && inner.getChild("order_of_images") instanceof Dataset order) {
          variables.add(images(name, order));
        } else {
          walk(inner, name + "/", wanted);
        }
      }
    }
  }

  /** NWB links to timestamps that several series share. */
  private Optional<Dataset> target(Link link) {
    return at(link.getTargetPath().startsWith("/") ? root : link.getParent(), link.getTargetPath())
        .filter(node -> link instanceof SoftLink && node instanceof Dataset)
        .map(Dataset.class::cast);
  }

  /** What lies at a path below a group, without following links. */
  static Optional<Node> at(Group from, String path) {
    Node node = from;
    for (String step : path.replaceAll("^/|/$", "").split("/", -1)) {
      node = node instanceof Group group ? group.getChild(step) : null;
    }
    return Optional.ofNullable(node);
  }

  /** NWB's {@code Images} has a dataset for each picture, and a list of references to them. */
  private Variable images(String name, Dataset order) {
    long[] addresses = (long[]) elements(order);
    Source source = new Source(file, Optional.of(name));
    IntFunction<Variable> image = k -> Damage.guard(file, () -> item(name, addresses[k]));
    return addresses.length > 0 && image.apply(0) instanceof Variable.Numbers
        ? Variable.Numbers.of(name, NwbSeries.stacked(source, addresses.length, image))
        : new Variable.Other(name, "images that are not in the file");
  }

  /** Each field of a compound dataset is a variable. MATLAB uses them only for complex numbers. */
  private List<Variable> variables(String name, Dataset dataset) {
    int[] shape = Hdf5Array.shape(dataset, matlab);
    if (matlab
        || shape.length != 1
        || !(dataset.getDataType() instanceof CompoundDataType compound)) {
      return List.of(variable(name, dataset));
    }
    Records records =
        new Records(
            name,
            shape,
            false,
            compound.getSize(),
            () -> Damage.guard(file, () -> Hdf5Array.bytes(dataset)));
    return compound.getMembers().stream().map(member -> field(records, member)).toList();
  }

  private static Variable field(Records records, CompoundDataMember member) {
    DataType type = member.getDataType();
    if (member.getOffset() + (long) type.getSize() > records.recordBytes()) {
      throw new IllegalStateException("a field lies outside its record");
    }
    if (type instanceof StringData) {
      return records.field(
          member.getName(), member.getOffset(), 'S', type.getSize(), ByteOrder.LITTLE_ENDIAN);
    }
    return Hdf5Array.encoding(type, false)
        .map(
            packing ->
                records.field(
                    member.getName(),
                    member.getOffset(),
                    packing.kind(),
                    packing.itemBytes(),
                    packing.order()))
        .orElseGet(
            () ->
                new Variable.Other(
                    records.name() + "/" + member.getName(), "a field of varying or unusual type"));
  }

  private Variable variable(String name, Dataset dataset) {
    String type = matlabClass(dataset);
    DataType stored = dataset.getDataType();
    int[] shape = Hdf5Array.shape(dataset, matlab);
    if (type.equals("char")) {
      return new Variable.Other(name, "text");
    }
    if (shape.length == 0) {
      return new Variable.Other(name, "longer than 2^31 on one axis");
    }
    if (stored instanceof StringData
        || (stored instanceof VariableLength varying && varying.isVariableLengthString())) {
      return new Variable.Text(
          name,
          (int) SizeLimits.product(shape),
          () -> Damage.guard(file, () -> List.of((String[]) elements(dataset))));
    }
    if (dataset.getAttribute("MATLAB_empty") != null) {
      // What is stored is the shape, not the elements.
      return Variable.Numbers.of(
          name, new LookupArray(new int[] {0, 0}, true, LookupArray.Type.OTHER, at -> 0));
    }
    if (matlab && stored instanceof Reference) {
      SizeLimits.requireStored(SizeLimits.product(shape), root.size(), file);
      long[] addresses = (long[]) elements(dataset);
      return new Variable.Cells(
          name,
          shape,
          item ->
              Damage.guard(file, () -> item(Variable.Cells.nameOf(name, item), addresses[item])));
    }
    if (stored instanceof VariableLength varying
        && shape.length <= 2
        && Hdf5Array.encoding(varying.getParent(), false).isPresent()) {
      return ragged(name, dataset, shape[0], shape.length == 1 ? 1 : shape[1]);
    }
    if (Hdf5Array.encoding(dataset).isEmpty() || !NUMERIC_CLASS.matcher(type).matches()) {
      return new Variable.Other(
          name,
          dataset.isCompound()
              ? "complex or compound"
              : "an object, or numbers of an unusual type");
    }
    Group parent = dataset.getParent();
    boolean frames = !nwbType(parent).isEmpty() && NwbSeries.isFrames(name, shape);
    Callable<NumericArray> load =
        () -> {
          NumericArray array = Hdf5Array.of(dataset, matlab);
          return frames ? new NwbSeries(parent).frames(array) : array;
        };
    return new Variable.Numbers(name, shape, () -> Damage.guard(file, load));
  }

  /** Lists of varying length are what MATLAB would keep in a cell array. */
  private Variable ragged(String name, Dataset dataset, int rows, int columns) {
    SizeLimits.requireStored((double) rows * columns, root.size(), file);
    AtomicReference<Object[]> lists = new AtomicReference<>();
    return new Variable.Cells(
        name,
        new int[] {rows, columns},
        item -> {
          Object[] all =
              lists.updateAndGet(
                  read ->
                      read != null ? read : Damage.guard(file, () -> (Object[]) elements(dataset)));
          Object list = Objects.requireNonNull(all)[item % rows * columns + item / rows];
          return Variable.Numbers.of(
              Variable.Cells.nameOf(name, item),
              new LookupArray(
                  new int[] {Array.getLength(list)},
                  true,
                  list instanceof float[] ? LookupArray.Type.SINGLE : LookupArray.Type.OTHER,
                  at -> ((Number) Array.get(list, (int) at)).doubleValue()));
        });
  }

  private Object elements(Dataset dataset) {
    return DatasetReader.readDataset(
        dataset.getDataType(),
        Hdf5Array.bytes(dataset),
        Math.toIntExact(dataset.getSize()),
        root.getHdfBackingStorage());
  }

  private Variable item(String name, long address) {
    HdfBackingStorage storage = root.getHdfBackingStorage();
    ObjectHeader header = ObjectHeader.readObjectHeader(storage, address);
    return header.hasMessageOfType(DataLayoutMessage.class)
        ? variable(name, DatasetLoader.createDataset(storage, header, name, root))
        : new Variable.Other(name, "a struct or a sparse matrix");
  }

  static String matlabClass(Node node) {
    return attribute(node, "MATLAB_class");
  }

  static String nwbType(Node node) {
    return attribute(node, "neurodata_type");
  }

  /** As text; empty if there is none. */
  static String attribute(@Nullable Node node, String name) {
    Attribute attribute = node == null ? null : node.getAttribute(name);
    return attribute == null ? "" : String.valueOf(attribute.getData());
  }

  /** Stored as compressed columns: where each column starts, then rows and values. */
  private Variable sparse(String name, Group group) {
    int rows = ((Number) group.getAttribute("MATLAB_sparse").getData()).intValue();
    int columns = (int) ((Dataset) group.getChild("jc")).getSize() - 1;
    Callable<NumericArray> load =
        () -> {
          SparseMatrix matrix = new SparseMatrix(file, rows, columns);
          double[] starts = member(group, "jc");
          double[] places = member(group, "ir");
          double[] values = member(group, "data");
          for (int column = 0; column < columns; column++) {
            for (int k = (int) starts[column]; k < starts[column + 1]; k++) {
              matrix.add((int) places[k], column, values[k]);
            }
          }
          return matrix.array();
        };
    return new Variable.Numbers(name, new int[] {rows, columns}, () -> Damage.guard(file, load));
  }

  private double[] member(Group group, String name) {
    Source source = new Source(file, Optional.of(group.getPath()));
    return group.getChild(name) instanceof Dataset dataset
        ? ArrayFiles.numbers(source, variable(name, dataset)).readAll(source)
        : new double[0];
  }
}
