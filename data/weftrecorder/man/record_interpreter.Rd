\name{record_interpreter}
\alias{record_interpreter}
\title{Record What the Interpreter Does}
\description{
  Runs code on R-dyntrace, and writes the events that the instrumentr package passes on to an event
  log for Weft.
}
\usage{
record_interpreter(code, file,
                   events = c("closure", "builtin", "special", "variable", "copy"),
                   envir = parent.frame())
}
\arguments{
  \item{code}{The code to run.}
  \item{file}{The path of the log, by custom ending in \file{.revents}. It is replaced.}
  \item{events}{Any of \code{"closure"}, \code{"builtin"} and \code{"special"} for calls,
    \code{"eval"}, \code{"variable"} for definitions, assignments and removals, \code{"lookup"},
    \code{"copy"}, \code{"coerce"} and \code{"allocation"}.}
  \item{envir}{Where the code is evaluated.}
}
\details{
  This needs the \code{r-4.0.2} branch of R-dyntrace, and instrumentr as of February 2021.

  Order and nesting can be trusted. Durations cannot, since each event runs R code, and there are
  more copies than usual, since callbacks hold references to values. The bytecode compiler is off
  during the recording. Start R with \env{R_ENABLE_JIT=0} as well: R-dyntrace can fail with
  \dQuote{bad binding access} in a loop that was compiled earlier.
}
\value{The value of \code{code}, invisibly. An error in it is raised after the log is closed.}
\seealso{\code{\link{record_calls}}}
\examples{
\dontrun{
record_interpreter(sd(1:10), "sd.revents", events = c("closure", "variable", "lookup"))
}
}
