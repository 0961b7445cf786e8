/**
 * The {@code xgboost} baseline: gradient-boosted decision trees. {@code Xgboost} trains them with
 * the native XGBoost library. The result is a {@code Forest} of plain arrays, so a saved model
 * predicts without that library.
 */
package org.retigraph.model.baseline.xgboost;
