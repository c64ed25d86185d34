"""Document in, result out. Knows neither HTTP nor llama.cpp. Internal, like every module here."""
