package org.retigraph.pipeline.input.fetch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.Base64;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.retigraph.extractors.InputException;
import org.retigraph.pipeline.Cli;
import org.retigraph.pipeline.Recordings;
import org.retigraph.pipeline.util.Progress;

class FetcherTest {
  private static final byte[] BODY = "hello\n".getBytes(StandardCharsets.US_ASCII);
  private static final String MD5 = "b1946ac92492d2347c6235b4d2611184";

  @TempDir Path folder;

  private final AtomicInteger requests = new AtomicInteger();
  private HttpServer server;
  private Map<String, String> environment = Map.of();

  @BeforeEach
  void serveOnLoopback() throws IOException {
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext("/", this::answer);
    server.start();
  }

  @AfterEach
  void stop() {
    server.stop(0);
  }

  private void answer(HttpExchange exchange) throws IOException {
    requests.incrementAndGet();
    String name = exchange.getRequestURI().getPath().substring(1);
    if (name.equals("silent")) {
      return;
    }
    try (exchange) {
      exchange
          .getResponseHeaders()
          .add(
              "Location",
              Map.of("moved", "/whole", "301", "308", "308", "/whole", "local", "file:///whole")
                  .getOrDefault(name, "/circle"));
      switch (name) {
        case "moved", "circle", "local" -> exchange.sendResponseHeaders(302, -1);
        case "301", "308" -> exchange.sendResponseHeaders(Integer.parseInt(name), -1);
        case "missing" -> exchange.sendResponseHeaders(404, -1);
        default -> {
          exchange.sendResponseHeaders(200, 0);
          exchange
              .getResponseBody()
              .write(
                  Arrays.copyOf(
                      BODY, Map.of("cut", 3, "huge", 5000).getOrDefault(name, BODY.length)));
        }
      }
    }
  }

  private Path fetch(String name, Download.Check check, String digest) throws IOException {
    URI address = URI.create("http://127.0.0.1:" + server.getAddress().getPort() + "/" + name);
    return new Fetcher(
            folder,
            Duration.ofSeconds(name.equals("silent") ? 1 : 30),
            new Proxies(environment),
            Progress.SILENT)
        .fetch(new Download(address, check, digest, 1000));
  }

  @ParameterizedTest
  @CsvSource({
    "MD5," + MD5,
    "SHA256,5891b5b522d5df086d0ff0b110fbd9d21bb4fc7163af34d08286a2e846f6be03",
    "GIT_BLOB,ce013625030ba8dba906f756967f9e9ca394464a"
  })
  void followsARedirectReplacesABrokenCopyAndFetchesOnlyOnce(Download.Check check, String digest)
      throws IOException {
    Files.writeString(folder.resolve("moved"), "hel");
    assertThat(fetch("moved", check, digest)).hasBinaryContent(BODY);
    assertThat(fetch("moved", check, digest)).hasBinaryContent(BODY);
    assertThat(requests).hasValue(2);
  }

  @ParameterizedTest
  @CsvSource({
    "cut,checksum",
    "missing,404",
    "circle,redirected too many",
    "local,answered 302",
    "huge,far larger",
    "silent,timed out"
  })
  void aBrokenDownloadLeavesNothing(String name, String cause) {
    assertThatThrownBy(() -> fetch(name, Download.Check.MD5, MD5))
        .isInstanceOf(InputException.class)
        .hasMessageContaining(cause);
    assertThat(folder).isEmptyDirectory();
  }

  @Test
  void followsPermanentAndRelativeRedirects() throws IOException {
    assertThat(fetch("301", Download.Check.MD5, MD5)).hasBinaryContent(BODY);
    assertThat(requests).hasValue(3);
  }

  @ParameterizedTest
  @CsvSource({
    "http_proxy,http://,,1",
    "HTTP_PROXY,,localhost,1",
    "ALL_PROXY,http://me:s%40cret@,,1",
    "https_proxy,http://,,0",
    "http_proxy,http://,'localhost, 127.0.0.1',0",
    "http_proxy,http://,*,0"
  })
  void goesThroughTheProxyThatTheEnvironmentNames(
      String variable, String prefix, String exempt, int proxied) throws IOException {
    String password =
        "Basic "
            + Base64.getEncoder().encodeToString("me:s@cret".getBytes(StandardCharsets.US_ASCII));
    AtomicInteger served = new AtomicInteger();
    HttpServer proxy =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    proxy.createContext(
        "/",
        exchange -> {
          try (exchange) {
            if (variable.equals("ALL_PROXY")
                && !password.equals(exchange.getRequestHeaders().getFirst("Proxy-Authorization"))) {
              exchange.getResponseHeaders().add("Proxy-Authenticate", "Basic realm=\"lab\"");
              exchange.sendResponseHeaders(407, -1);
              return;
            }
            served.incrementAndGet();
            exchange.sendResponseHeaders(200, BODY.length);
            exchange.getResponseBody().write(BODY);
          }
        });
    proxy.start();
    try {
      environment =
          Map.of(
              variable,
              Objects.toString(prefix, "") + "127.0.0.1:" + proxy.getAddress().getPort(),
              "NO_PROXY",
              Objects.toString(exempt, ""));
      assertThat(fetch("whole", Download.Check.MD5, MD5)).hasBinaryContent(BODY);
    } finally {
      proxy.stop(0);
    }
    assertThat(served).hasValue(proxied);
    assertThat(requests).hasValue(1 - proxied);
  }

  @Test
  void aMalformedProxyIsRefusedWithoutItsPassword() {
    environment = Map.of("http_proxy", "ftp://me:secret@127.0.0.1:1");
    assertThatThrownBy(() -> fetch("whole", Download.Check.MD5, MD5))
        .hasMessageContaining("proxy variable")
        .hasMessageNotContaining("secret");
    assertThat(requests).hasValue(0);
  }

  @Test
  void whatIsMissingIsNamedAndFetchedWeightsAreFound() throws IOException {
    Path movie = Recordings.root().resolve("assets/demo/stimulus.mp4");
    Cli.run(
            "extract",
            movie,
            "--extractor",
            "slowfast",
            "--cache",
            folder,
            "--out",
            folder.resolve("f.npy"))
        .refused("retigraph fetch slowfast-r50");
    Cli.run(
            "run",
            Recordings.root().resolve("assets/recipes/3.4-retina.yaml"),
            "--cache",
            folder,
            "--out",
            folder.resolve("out"))
        .refused("retigraph fetch fish-movie");
    Path weights =
        Files.writeString(
            Files.createDirectories(folder.resolve("downloads")).resolve("SLOWFAST_8x8_R50.pyth"),
            "x");
    assertThat(Cli.run("list", "--cache", folder).out()).contains(weights.toString());
  }
}
