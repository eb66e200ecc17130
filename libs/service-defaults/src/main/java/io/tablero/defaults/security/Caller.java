package io.tablero.defaults.security;

import io.tablero.storage.Workspace;
import java.util.Optional;
import org.springframework.security.core.Authentication;
import org.springframework.security.core.context.SecurityContextHolder;

/**
 * Who made the request. Declare it as a parameter of a handler.
 *
 * @param id a user's code, or a service's name
 */
public record Caller(String id, String name, Role role, Workspace workspace) {

  /** Of the request on this thread, if it came with a token. */
  public static Optional<Caller> current() {
    Authentication authentication = SecurityContextHolder.getContext().getAuthentication();
    return authentication != null && authentication.getPrincipal() instanceof Caller caller
        ? Optional.of(caller)
        : Optional.empty();
  }
}
