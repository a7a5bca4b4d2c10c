\name{record_calls}
\alias{record_calls}
\title{Record the Calls of Chosen Functions}
\description{
  Runs code and writes the entries and exits of chosen functions, and garbage collections, to an
  event log for Weft. It works on any R.
}
\usage{
record_calls(code, file, functions = closures_in(where), where = globalenv())
}
\arguments{
  \item{code}{The code to run.}
  \item{file}{The path of the log, by custom ending in \file{.revents}. It is replaced.}
  \item{functions}{The names of the closures to record. By default, all of those in \code{where}.}
  \item{where}{The environment from which the functions are found, such as a namespace.}
}
\details{
  The functions are wrapped with \code{\link{trace}}, and restored afterwards, also after an error.
  Workers forked by \code{parallel::mclapply} write to the same log, and each gets its own lane.

  A call that is left by an error or another jump is marked as unwound. So is the call of a function
  that uses \code{on.exit} without \code{add = TRUE}, whose exit is noticed only at the next event.
}
\value{The value of \code{code}, invisibly.}
\seealso{\code{\link{record_interpreter}}}
\examples{
fib <- function(n) if (n < 2) n else fib(n - 1) + fib(n - 2)
record_calls(fib(5), tempfile(fileext = ".revents"), "fib", where = environment())
}
