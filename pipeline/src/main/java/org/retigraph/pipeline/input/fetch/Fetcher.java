package org.retigraph.pipeline.input.fetch;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.HttpURLConnection;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import org.retigraph.extractors.InputException;
import org.retigraph.pipeline.util.Progress;
import org.retigraph.pipeline.util.io.AtomicFile;

/**
 * Downloads files. One takes its name only after its digest is right, so a broken download is never
 * taken for a whole one. This is the only code that touches the network.
 *
 * @param patience how long a server may stay silent
 */
public record Fetcher(Path folder, Duration patience, Progress progress) {

  /** Returns the file; one that is already there and whole is not fetched again. */
  public Path fetch(Download download) throws IOException {
    Path file = folder.resolve(download.fileName());
    if (!Files.isRegularFile(file) || !download.matches(file)) {
      AtomicFile.write(
          file,
          partial -> {
            try (OutputStream out = Files.newOutputStream(partial)) {
              copy(download, out);
            }
            if (!download.matches(partial)) {
              throw failure(download, "what arrived does not have the published checksum", file);
            }
          });
    }
    return file;
  }

  private void copy(Download download, OutputStream out) {
    Path file = folder.resolve(download.fileName());
    try {
      HttpURLConnection connection = connect(download.address());
      Progress.Task task =
          progress.start(
              "Fetching " + download.fileName() + " (bytes)",
              connection.getContentLengthLong() > 0
                  ? connection.getContentLengthLong()
                  : download.mostBytes());
      try (InputStream in = connection.getInputStream()) {
        byte[] buffer = new byte[1 << 16];
        long total = 0;
        for (int count = in.read(buffer); count >= 0; count = in.read(buffer)) {
          total += count;
          if (total > download.mostBytes()) {
            throw new IOException("it is far larger than it should be");
          }
          out.write(buffer, 0, count);
          task.advance(count);
        }
      }
    } catch (IOException e) {
      throw failure(download, e.toString(), file);
    }
  }

  /** Java follows redirects, but never to another protocol. */
  private HttpURLConnection connect(URI address) throws IOException {
    HttpURLConnection connection = (HttpURLConnection) address.toURL().openConnection();
    connection.setConnectTimeout((int) patience.toMillis());
    connection.setReadTimeout((int) patience.toMillis());
    int status = connection.getResponseCode();
    if (status != HttpURLConnection.HTTP_OK) {
      connection.disconnect();
      throw new IOException("the server answered " + status);
    }
    return connection;
  }

  private static InputException failure(Download download, String cause, Path file) {
    return new InputException(
        download.address()
            + " could not be fetched: "
            + cause
            + ". Try again, or download it yourself as "
            + file
            + ".");
  }
}
