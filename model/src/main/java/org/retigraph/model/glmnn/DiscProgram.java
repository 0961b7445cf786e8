package org.retigraph.model.glmnn;

import com.google.ortools.Loader;
import com.google.ortools.linearsolver.MPConstraintProto;
import com.google.ortools.linearsolver.MPModelProto;
import com.google.ortools.linearsolver.MPModelRequest;
import com.google.ortools.linearsolver.MPSolutionResponse;
import com.google.ortools.linearsolver.MPSolver;
import com.google.ortools.linearsolver.MPSolverResponseStatus;
import com.google.ortools.linearsolver.MPVariableProto;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.ejml.data.DMatrixRMaj;
import org.retigraph.model.graph.WeightedEdges;
import org.retigraph.model.linalg.Blas;
import org.retigraph.model.linalg.Dense;

/**
 * One linear program of Equation 75. It finds the best {@code M = U' Q U} for a given basis U,
 * among those Q whose Gershgorin discs all lie at or above 0. That is, each diagonal entry of Q is
 * at least the sum of the absolute values of the others in its row. The thesis's scaling S is the
 * case of a diagonal U.
 *
 * <p>Such a Q is a sum, with non-negative weights, of the outer products of the unit vectors e_i
 * and of {@code e_i +- e_j}. GLOP solves the dual program, which has a constraint for each of those
 * vectors and only a bounded variable for each triplet. The constraints' dual values are the
 * weights, so M is positive semi-definite whatever the rounding.
 */
final class DiscProgram {
  /** B, with {@code M = B'B}, and the triplets' multipliers. */
  record Optimum(DMatrixRMaj b, double[] u) {}

  /** The vector {@code e_i + sign e_j}, and the row that it has in the program. */
  private record Ray(int i, int j, int sign, int row) {}

  private static final String GLOP_OPTIONS = "use_dual_simplex: true use_preprocessing: false";

  private final MarginProblem problem;
  private final DMatrixRMaj basis;
  private final MPModelProto.Builder program = MPModelProto.newBuilder().setMaximize(true);
  private final List<Ray> rays = new ArrayList<>();

  /** The variable that holds each entry of {@code U (V + mu I - H(u)) U'}, for j up to i. */
  private final int[][] entries;

  private DiscProgram(MarginProblem problem, DMatrixRMaj basis) {
    this.problem = problem;
    this.basis = basis;
    entries = new int[basis.numRows][basis.numRows];
  }

  /** Empty if GLOP fails, as it may when the numbers span too many orders of magnitude. */
  static Optional<Optimum> solve(MarginProblem problem, DMatrixRMaj basis, double mu) {
    // Scaling U leaves the feasible set as it is, but GLOP's tolerances need numbers near 1.
    double meanLength =
        Arrays.stream(
                WeightedEdges.squaredLengths(problem.triplets().edges(), problem.project(basis)))
            .average()
            .orElse(0);
    double factor = meanLength > 0 ? Math.sqrt(basis.numRows / meanLength) : 1;
    return new DiscProgram(problem, Dense.scaleRows(basis.copy(), row -> factor)).solve(mu);
  }

  /** In the program, u is in units of rho and Q in units of gamma. */
  private Optional<Optimum> solve(double mu) {
    int triplets = problem.triplets().count();
    MPVariableProto multiplier =
        MPVariableProto.newBuilder()
            .setLowerBound(0)
            .setUpperBound(1)
            .setObjectiveCoefficient(1)
            .build();
    program.addAllVariable(Collections.nCopies(triplets, multiplier));
    DMatrixRMaj z = problem.project(basis);
    DMatrixRMaj trace = Blas.timesTransposed(basis, basis);
    for (int i = 0; i < basis.numRows; i++) {
      defineEntry(z, i, i, mu * trace.get(i, i));
      requireNoGain(i, i, 0);
      for (int j = 0; j < i; j++) {
        defineEntry(z, i, j, mu * trace.get(i, j));
        requireNoGain(i, j, 1);
        requireNoGain(i, j, -1);
      }
    }
    Loader.loadNativeLibraries();
    MPSolutionResponse response =
        MPSolver.solveWithProto(
            MPModelRequest.newBuilder()
                .setModel(program)
                .setSolverType(MPModelRequest.SolverType.GLOP_LINEAR_PROGRAMMING)
                .setSolverSpecificParameters(GLOP_OPTIONS)
                .build());
    if (response.getStatus() != MPSolverResponseStatus.MPSOLVER_OPTIMAL) {
      return Optional.empty();
    }
    double[] u = new double[triplets];
    Arrays.setAll(u, t -> problem.rho() * Math.min(1, Math.max(0, response.getVariableValue(t))));
    return Optional.of(new Optimum(rowsOfB(response), u));
  }

  private void defineEntry(DMatrixRMaj z, int i, int j, double penalty) {
    Triplets triplets = problem.triplets();
    int[] from = triplets.edges().from();
    int[] to = triplets.edges().to();
    double[] products = new double[from.length];
    Arrays.setAll(
        products,
        e -> (z.get(from[e], i) - z.get(to[e], i)) * (z.get(from[e], j) - z.get(to[e], j)));
    double constant = (Dense.dot(triplets.like(), products) + penalty) / problem.rho();
    entries[i][j] = program.getVariableCount();
    program.addVariable(MPVariableProto.getDefaultInstance());
    MPConstraintProto.Builder row =
        MPConstraintProto.newBuilder().setLowerBound(constant).setUpperBound(constant);
    for (int t = 0; t < triplets.count(); t++) {
      double push = products[triplets.far()[t]] - products[triplets.near()[t]];
      if (Math.abs(push) > 1e-12) {
        row.addVarIndex(t).addCoefficient(push);
      }
    }
    program.addConstraint(row.addVarIndex(entries[i][j]).addCoefficient(1));
  }

  /** Adding the ray's outer product to Q must not lower the Lagrangian. */
  private void requireNoGain(int i, int j, int sign) {
    MPConstraintProto.Builder row = MPConstraintProto.newBuilder().setLowerBound(0);
    row.addVarIndex(entries[i][i]).addCoefficient(1);
    if (sign != 0) {
      row.addVarIndex(entries[j][j]).addCoefficient(1);
      row.addVarIndex(entries[i][j]).addCoefficient(2.0 * sign);
    }
    rays.add(new Ray(i, j, sign, program.getConstraintCount()));
    program.addConstraint(row);
  }

  private DMatrixRMaj rowsOfB(MPSolutionResponse response) {
    List<Ray> used = rays.stream().filter(ray -> response.getDualValue(ray.row()) < 0).toList();
    DMatrixRMaj root = new DMatrixRMaj(used.size(), basis.numRows);
    for (int k = 0; k < used.size(); k++) {
      Ray ray = used.get(k);
      double length = Math.sqrt(-problem.gamma() * response.getDualValue(ray.row()));
      root.add(k, ray.i(), length);
      root.add(k, ray.j(), ray.sign() * length);
    }
    return Dense.orthogonalRows(Blas.times(Dense.orthogonalRows(root, 1e-14), basis), 0);
  }
}
