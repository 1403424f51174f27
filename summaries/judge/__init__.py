"""The debate judge: what a model is asked, and what code sees without one."""
