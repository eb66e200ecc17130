package io.tablero.incidents.exports;

import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.Parameter;
import io.swagger.v3.oas.annotations.media.Content;
import io.swagger.v3.oas.annotations.media.ExampleObject;
import io.swagger.v3.oas.annotations.responses.ApiResponse;
import io.swagger.v3.oas.annotations.tags.Tag;
import io.tablero.contracts.incidents.IncidentFilter;
import io.tablero.contracts.incidents.IncidentView;
import io.tablero.defaults.audit.Audited;
import io.tablero.defaults.bulkhead.SharedBudget;
import io.tablero.defaults.security.Caller;
import io.tablero.defaults.security.Requires;
import io.tablero.defaults.security.Role;
import io.tablero.incidents.listing.IncidentQuery;
import io.tablero.storage.CodeRange;
import io.tablero.storage.LocalDays;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.function.Predicate;
import org.springdoc.core.annotations.ParameterObject;
import org.springframework.http.HttpHeaders;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

@RestController
@Tag(name = "Import and export")
final class ExportController {

  /** An export holds a page of rows, which can be large, for as long as its client takes. */
  private static final long HEAP_FOR_ONE_EXPORT = 60L << 20;

  private final SharedBudget exports =
      new SharedBudget(
          Runtime.getRuntime().maxMemory() / HEAP_FOR_ONE_EXPORT,
          "Too many exports are under way. Try again shortly.");
  private final IncidentExport export;

  ExportController(IncidentExport export) {
    this.export = export;
  }

  @GetMapping("/api/v1/exports/incidents.csv")
  @Requires(Role.VIEWER)
  @Audited("export.created")
  @Operation(
      summary = "Export incidents as CSV",
      description =
          """
          Streams every incident that passes the filters, oldest first. A cell that a spreadsheet \
          would run as a formula starts with an apostrophe, which an import removes. If the \
          export fails midway, the connection is cut before the reply's end.\
          """)
  @ApiResponse(
      responseCode = "200",
      description = "A file that `POST /api/v1/imports` reads back.",
      content =
          @Content(
              mediaType = "text/csv",
              examples =
                  @ExampleObject(
                      """
                      tablero_code,external_id,captured_at,title,…
                      INC-20260304-000001,A-1,2026-03-04T08:30:00Z,Lift stuck,…\
                      """)))
  void export(
      @ParameterObject IncidentQuery query,
      @Parameter(description = "Start with a byte-order mark, by which spreadsheets know UTF-8.")
          @RequestParam(defaultValue = "true")
          boolean bom,
      Caller caller,
      HttpServletResponse response)
      throws IOException {
    IncidentFilter filter = query.filter(caller);
    LocalDays days = query.days();
    Predicate<IncidentView> wanted =
        incident -> filter.matches(incident) && days.contains(incident.capturedAt());
    Runnable release = exports.take(caller.workspace(), 1);
    try {
      List<CodeRange> lanes = export.lanes(days.utcDays());
      response.setContentType("text/csv;charset=UTF-8");
      response.setHeader(HttpHeaders.CONTENT_DISPOSITION, "attachment; filename=\"incidents.csv\"");
      if (bom) {
        response.getOutputStream().write("\uFEFF".getBytes(StandardCharsets.UTF_8));
      }
      export.write(lanes, wanted, response.getOutputStream());
    } finally {
      release.run();
    }
  }
}
