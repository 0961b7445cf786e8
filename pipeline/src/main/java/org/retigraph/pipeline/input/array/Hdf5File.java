package org.retigraph.pipeline.input.array;

import io.jhdf.HdfFile;
import io.jhdf.ObjectHeader;
import io.jhdf.api.Attribute;
import io.jhdf.api.Dataset;
import io.jhdf.api.Group;
import io.jhdf.api.Link;
import io.jhdf.api.Node;
import io.jhdf.dataset.DatasetLoader;
import io.jhdf.object.datatype.Reference;
import io.jhdf.object.message.DataLayoutMessage;
import io.jhdf.storage.HdfBackingStorage;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.regex.Pattern;
import org.retigraph.pipeline.util.io.Source;

/**
 * The variables of an HDF5 file, or of a MAT file of version 7.3, which is one. Links are not
 * followed. The file stays open for as long as any of its variables is in use.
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
        variables.add(new Variable.Other(name, "a link to " + link.getTargetPath()));
      } else if (node instanceof Dataset dataset) {
        variables.add(variable(name, dataset));
      } else if (node instanceof Group inner) {
        if (inner.getAttribute("MATLAB_sparse") != null) {
          variables.add(sparse(name, inner));
        } else {
          walk(inner, name + "/", wanted);
        }
      }
    }
  }

  private Variable variable(String name, Dataset dataset) {
    String type = matlabClass(dataset);
    if (type.equals("char")
        || (!Hdf5Array.isNumeric(dataset) && dataset.getJavaType() == String.class)) {
      return new Variable.Other(name, "text");
    }
    if (dataset.getAttribute("MATLAB_empty") != null) {
      // What is stored is the shape, not the elements.
      return Variable.Numbers.of(
          name, new LookupArray(new int[] {0, 0}, true, LookupArray.Type.OTHER, at -> 0));
    }
    int[] shape = Hdf5Array.shape(dataset, matlab);
    if (matlab && dataset.getDataType() instanceof Reference) {
      SizeLimits.requireStored(SizeLimits.product(shape), root.size(), file);
      long[] addresses = (long[]) dataset.getDataFlat();
      return new Variable.Cells(
          name, shape, item -> Damage.guard(file, () -> item(name, item, addresses[item])));
    }
    if (!Hdf5Array.isNumeric(dataset) || !NUMERIC_CLASS.matcher(type).matches()) {
      return new Variable.Other(name, dataset.isCompound() ? "complex or compound" : "an object");
    }
    return new Variable.Numbers(
        name,
        shape,
        () ->
            Damage.guard(file, () -> Hdf5Array.of(file, dataset, matlab, type.equals("logical"))));
  }

  private NumericArray item(String name, int item, long address) {
    HdfBackingStorage storage = root.getHdfBackingStorage();
    ObjectHeader header = ObjectHeader.readObjectHeader(storage, address);
    if (header.hasMessageOfType(DataLayoutMessage.class)
        && variable(name, DatasetLoader.createDataset(storage, header, name, root))
            instanceof Variable.Numbers numbers) {
      return numbers.array().get();
    }
    throw Variable.Cells.notNumbers(file, name, item);
  }

  private static String matlabClass(Node node) {
    Attribute type = node.getAttribute("MATLAB_class");
    return type == null ? "" : String.valueOf(type.getData());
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
