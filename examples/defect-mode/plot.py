"""The spectrum of the force beside the defect, and what the calculator predicts."""
import numpy as np

from plotting import THEORY, calculator, label, panels, save, table

time, force = table("force.txt")
spectrum = abs(np.fft.rfft((force - force.mean()) * np.hanning(len(force)))) * 4 / len(force)
frequency = np.fft.rfftfreq(len(force), time[1] - time[0])
modes = calculator("modes", "--defect", "--material", "steel", "--radius", 0.005, "--material2",
                   "glass", "--radius2", 0.004, "--preload", 20)
axes = panels(1)
axes.semilogy(frequency / 1e3, spectrum, linewidth=0.8, label="the run")
axes.axvspan(0, modes["bands"][0][1] / 1e3, color="0.9", label="the chain's band")
axes.axvline(modes["defect_frequency"] / 1e3, label="the defect's mode", **THEORY)
axes.set(xlim=(0, 40), ylim=(1e-7, 1))
label(axes, "frequency (kHz)", "amplitude of the force (N)")
print(f"simulated = {frequency[spectrum.argmax()]:.0f} Hz")
print(f"predicted = {modes['defect_frequency']:.0f} Hz")
save("defect-mode")
