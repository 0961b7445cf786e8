package org.retigraph.extractors.network;

import java.nio.file.Path;
import org.retigraph.extractors.InputException;

/** The archives of {@code torch.export.save}, which neither runtime reads. */
public final class Pt2 {
  private Pt2() {}

  /** Says how to convert such a file. PyTorch itself knows one by the ending of its name. */
  public static void refuse(Path file) {
    if (file.toString().endsWith(".pt2")) {
      throw new InputException(
          file
              + " is a program of torch.export, which only Python can run. Convert it with"
              + " torch.onnx.export(torch.export.load(FILE), f=\"net.onnx\"), which needs the"
              + " package onnxscript, and use --extractor onnx --set onnx.file=net.onnx.");
    }
  }
}
