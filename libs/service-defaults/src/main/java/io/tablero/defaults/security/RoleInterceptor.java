package io.tablero.defaults.security;

import io.tablero.contracts.Refusal;
import io.tablero.storage.Workspace;
import jakarta.servlet.DispatcherType;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import org.jspecify.annotations.Nullable;
import org.springframework.core.MethodParameter;
import org.springframework.web.bind.support.WebDataBinderFactory;
import org.springframework.web.context.request.NativeWebRequest;
import org.springframework.web.method.HandlerMethod;
import org.springframework.web.method.support.HandlerMethodArgumentResolver;
import org.springframework.web.method.support.ModelAndViewContainer;
import org.springframework.web.servlet.HandlerInterceptor;

/**
 * Enforces {@link Requires}, and hands a handler the {@link Caller}. Spring's method security would
 * check the role only after the body has been read, and leave an unmarked handler open.
 */
final class RoleInterceptor implements HandlerInterceptor, HandlerMethodArgumentResolver {

  @Override
  public boolean preHandle(
      HttpServletRequest request, HttpServletResponse response, Object handler) {
    if (request.getDispatcherType() == DispatcherType.ASYNC) {
      return true; // The end of a streamed reply, whose start was checked.
    }
    Requires requires =
        handler instanceof HandlerMethod method ? method.getMethodAnnotation(Requires.class) : null;
    if (requires == null
        && handler instanceof HandlerMethod method
        && method.hasMethodAnnotation(Public.class)) {
      return true;
    }
    Role role = caller().role();
    if (requires == null) {
      throw Refusal.forbidden("This route is open to no role.");
    }
    if (!role.includes(requires.value())) {
      throw Refusal.forbidden(
          "This needs the role %s, and yours is %s."
              .formatted(requires.value().label(), role.label()));
    }
    if (requires.systemWide() && !caller().workspace().equals(Workspace.DEFAULT)) {
      throw Refusal.forbidden(
          "This affects every workspace, so it is for the admins of the workspace default.");
    }
    return true;
  }

  @Override
  public boolean supportsParameter(MethodParameter parameter) {
    return parameter.getParameterType() == Caller.class;
  }

  @Override
  public Caller resolveArgument(
      MethodParameter parameter,
      @Nullable ModelAndViewContainer container,
      NativeWebRequest request,
      @Nullable WebDataBinderFactory binders) {
    return caller();
  }

  private static Caller caller() {
    return Caller.current()
        .orElseThrow(
            () ->
                Refusal.unauthenticated(
                    "The Authorization header is missing. Send a bearer key or token to the"
                        + " gateway."));
  }
}
