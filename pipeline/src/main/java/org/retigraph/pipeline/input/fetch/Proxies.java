package org.retigraph.pipeline.input.fetch;

import java.io.IOException;
import java.net.Authenticator;
import java.net.HttpURLConnection;
import java.net.InetSocketAddress;
import java.net.PasswordAuthentication;
import java.net.Proxy;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The proxies that {@code https_proxy}, {@code http_proxy}, {@code all_proxy} and {@code no_proxy}
 * name, in either letter case. Java itself heeds only its own properties.
 */
public record Proxies(Map<String, String> environment) {
  private static final int USUAL_PORT = 1080;

  public Proxies {
    environment = Map.copyOf(environment);
  }

  /** A connection that is not yet made. */
  HttpURLConnection open(URI address) throws IOException {
    Optional<String> named =
        variable(address.getScheme() + "_proxy").or(() -> variable("all_proxy"));
    if (named.isEmpty() || isExempt(address)) {
      return (HttpURLConnection) address.toURL().openConnection();
    }
    URI proxy = parse(named.get());
    HttpURLConnection connection =
        (HttpURLConnection)
            address
                .toURL()
                .openConnection(
                    new Proxy(
                        proxy.getScheme().startsWith("socks") ? Proxy.Type.SOCKS : Proxy.Type.HTTP,
                        new InetSocketAddress(
                            proxy.getHost(), proxy.getPort() < 0 ? USUAL_PORT : proxy.getPort())));
    if (proxy.getUserInfo() != null) {
      // Otherwise Java never gives a password to a proxy that is to carry HTTPS.
      System.getProperties().putIfAbsent("jdk.http.auth.tunneling.disabledSchemes", "");
      connection.setAuthenticator(forProxyOnly(proxy.getUserInfo().split(":", 2)));
    }
    return connection;
  }

  private Optional<String> variable(String name) {
    return Stream.of(name.toLowerCase(Locale.ROOT), name.toUpperCase(Locale.ROOT))
        .map(key -> environment.getOrDefault(key, "").strip())
        .filter(value -> !value.isEmpty())
        .findFirst();
  }

  /** An entry stands for a host and all below it, perhaps on one port only. */
  private boolean isExempt(URI address) {
    String host = "." + address.getHost().toLowerCase(Locale.ROOT);
    return Pattern.compile("[,\\s]+")
        .splitAsStream(variable("no_proxy").orElse("").toLowerCase(Locale.ROOT))
        .map(entry -> entry.replaceFirst("^\\*?\\.", ""))
        .anyMatch(
            entry ->
                entry.equals("*")
                    || host.endsWith("." + entry)
                    || (host + ":" + address.getPort()).endsWith("." + entry));
  }

  /** The message leaves out the value, which may hold a password. */
  private static URI parse(String proxy) throws IOException {
    IOException malformed =
        new IOException("the proxy variable is not like http://HOST:PORT or socks5://HOST:PORT");
    try {
      URI address = new URI(proxy.contains("://") ? proxy : "http://" + proxy);
      if (address.getHost() == null
          || address.getPort() > 0xffff
          || !String.valueOf(address.getScheme()).matches("http|socks5?h?")) {
        throw malformed;
      }
      return address;
    } catch (URISyntaxException e) {
      throw malformed;
    }
  }

  private static Authenticator forProxyOnly(String[] userAndPassword) {
    return new Authenticator() {
      @Override
      protected @Nullable PasswordAuthentication getPasswordAuthentication() {
        return getRequestorType() == RequestorType.PROXY
            ? new PasswordAuthentication(
                userAndPassword[0],
                (userAndPassword.length > 1 ? userAndPassword[1] : "").toCharArray())
            : null;
      }
    };
  }
}
