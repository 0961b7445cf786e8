package org.retigraph.pipeline.input.fetch;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.HttpURLConnection;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.retigraph.extractors.InputException;
import org.retigraph.pipeline.util.Progress;
import org.retigraph.pipeline.util.io.AtomicFile;

/**
 * Downloads files. One takes its name only after its digest is right, so a broken download is never
 * taken for a whole one. This is the only code that touches the network.
 *
 * @param patience how long a server may stay silent
 */
public record Fetcher(Path folder, Duration patience, Proxies proxies, Progress progress) {
  private static final Set<Integer> REDIRECTS = Set.of(301, 302, 303, 307, 308);
  private static final int MOST_REDIRECTS = 20;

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

  /** Java would not follow 308, nor choose the proxy anew for each address. */
  private HttpURLConnection connect(URI first) throws IOException {
    URI address = first;
    for (int redirects = 0; redirects <= MOST_REDIRECTS; redirects++) {
      HttpURLConnection connection = proxies.open(address);
      connection.setInstanceFollowRedirects(false);
      connection.setConnectTimeout((int) patience.toMillis());
      connection.setReadTimeout((int) patience.toMillis());
      int status = connection.getResponseCode();
      if (status == HttpURLConnection.HTTP_OK) {
        return connection;
      }
      String location = connection.getHeaderField("Location");
      connection.disconnect();
      Optional<URI> next =
          REDIRECTS.contains(status) && location != null
              ? target(address, location)
              : Optional.empty();
      address = next.orElseThrow(() -> new IOException("the server answered " + status));
    }
    throw new IOException("it was redirected too many times");
  }

  /** A redirect may lead from HTTP to HTTPS, but not back, and to no other protocol. */
  private static Optional<URI> target(URI from, String location) throws IOException {
    try {
      return Optional.of(from.resolve(new URI(location)))
          .filter(
              to ->
                  to.getHost() != null
                      && List.of("https", from.getScheme()).contains(to.getScheme()));
    } catch (URISyntaxException e) {
      throw new IOException("it was redirected to a malformed address", e);
    }
  }

  private static InputException failure(Download download, String cause, Path file) {
    return new InputException(
        download.address()
            + " could not be fetched: "
            + cause
            + ". Try again, or download it yourself as "
            + file
            + " and check that its "
            + download.checksum()
            + ".");
  }
}
