// The CSS Object Model.
